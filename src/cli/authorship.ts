import { type Command, InvalidArgumentError, Option } from "commander";
import type { Actor } from "../common/actor.js";
import type { Comparison } from "../engine/context-tree/compare.js";
import { DEFAULT_CONTEXT_TREE_OPTIONS } from "../engine/context-tree/parameters.js";
import { ALL_REASONS, FINDINGS } from "../engine/decision/reasons.js";
import type { App } from "../services/app.js";
import {
  type BestCandidate,
  identifyAuthor,
  type IdentificationRequest,
} from "../services/recognition/identification.js";
import { RequestReader } from "../services/queries/request-reader.js";
import type { VerificationResult } from "../services/recognition/verification.js";
import { runAsOperator, createOperatorCommand, type OperatorOptions } from "./operator.js";
import { replaceControlCharacters, printJson, printTable } from "./output.js";

export interface AuthorshipReport {
  session: string;
  claimedUser: string | undefined;
  /** In the JSON output, `reviewPriority` has the key `concern`. */
  verification: Omit<VerificationResult, "reviewPriority"> & { concern: number };
  bestCandidate: BestCandidate;
  candidates: (Comparison & { user: string | undefined; rank: number; score: number })[];
}

const BEST_CANDIDATE_MESSAGES: Record<BestCandidate, string> = {
  PROBABLY_AUTHOR: "The first candidate probably typed it.",
  PROBABLY_NOT_AUTHOR: "The first candidate probably didn't type it either.",
  UNSURE: "The evidence doesn't settle whether the first candidate typed it.",
};

export async function buildAuthorshipReport(
  app: App,
  actor: Actor,
  request: Omit<IdentificationRequest, "options">,
): Promise<AuthorshipReport> {
  const identification = await identifyAuthor(app, actor, { ...request, options: DEFAULT_CONTEXT_TREE_OPTIONS });
  const { loaders } = new RequestReader(app, actor);
  const loadExternalUserId = async (userId: number): Promise<string | undefined> =>
    (await loaders.user.load(userId))?.externalId;
  const { claim, reviewPriority, ...verification } = await identification.getVerification();
  const candidates = (await identification.getCandidates()).map(
    async ({ userId, rank, score, getVotes, getDistances }) => {
      return {
        rank,
        user: await loadExternalUserId(userId),
        score,
        ...(await getDistances()),
        votes: await getVotes(),
      };
    },
  );
  return {
    session: request.sessionId,
    candidates: await Promise.all(candidates),
    claimedUser: await loadExternalUserId(claim.userId),
    verification: { ...verification, concern: reviewPriority },
    bestCandidate: await identification.getBestCandidate(),
  };
}

export function printAuthorshipReport({
  session,
  claimedUser,
  verification,
  bestCandidate,
  candidates,
}: AuthorshipReport): void {
  const { finding, verdict, score, reasons } = verification;
  const scoreSuffix = score === null ? "" : ` (log10 likelihood ratio ${score.toFixed(1)})`;
  console.log(replaceControlCharacters(`Session ${session}, claimed by ${claimedUser}: ${verdict}${scoreSuffix}`));
  console.log(`${FINDINGS[finding].label}. ${FINDINGS[finding].message}`);
  for (const reason of reasons) console.log(ALL_REASONS[reason]);
  if (candidates.length === 0) return;
  printTable(
    ["Rank", "User", "Score", "Votes", "Words", "gdm", "gdmed", "gdwm", "gdwmed"],
    candidates.map(({ rank, user, score, votes, wordsFound, gd }) => {
      const distances = [gd?.mean, gd?.median, gd?.weightedMean, gd?.weightedMedian].map(
        (value) => value?.toFixed(2) ?? null,
      );
      return [rank, user ?? null, score.toFixed(2), votes, wordsFound, ...distances];
    }),
  );
  console.log(BEST_CANDIDATE_MESSAGES[bestCandidate]);
}

function parseWholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function createAuthorshipCommand(): Command {
  return createOperatorCommand("authorship")
    .description("rank the enrolled users as authors of a stored session")
    .argument("<session>", "the session's ID")
    .option("--first <count>", "how many candidates to show", parseWholeNumber, 10)
    .addOption(
      new Option("--method <name>", "the ranking method").choices(["likelihood", "context-tree"]).default("likelihood"),
    )
    .action(async (sessionId: string, options: OperatorOptions & { first: number; method: string }) => {
      const method = options.method === "likelihood" ? "LIKELIHOOD" : "CONTEXT_TREE";
      const report = await runAsOperator(options.institution, (app, actor) =>
        buildAuthorshipReport(app, actor, { sessionId, method, first: options.first }),
      );
      (options.json ? printJson : printAuthorshipReport)(report);
    });
}
