import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount } from "../../common/validation.js";
import type { ContextTreeOptions } from "../../engine/context-tree/parameters.js";
import { NO_MATCH_SCORE, rankByScore } from "../../engine/context-tree/votes.js";
import type { SessionRecord } from "../../store/records.js";
import { listProfiles, packProfileRefs, type ProfileRef } from "../../store/repositories/profiles.js";
import {
  EMPTY_TREE_DISTANCES,
  type TreeDetails,
  type TreeDistances,
  type TreeQuery,
} from "../../workers/tasks/context-tree.js";
import type { AttributedPassage, Attribution, BestCandidate, Ranking } from "../../workers/tasks/identification.js";
import type { App } from "../app.js";
import { recordSessionAudit } from "../privacy/audit-log.js";
import { getSession } from "../queries/lookup.js";
import { type ClaimResult, verifyClaim } from "./verification.js";

export type { Attribution, BestCandidate };

export type IdentificationMethod = "LIKELIHOOD" | "CONTEXT_TREE";

export interface IdentificationRequest {
  sessionId: string;
  method: IdentificationMethod;
  /** The maximum number of candidates to return. */
  first: number;
  options: ContextTreeOptions;
  /** The parts of the result that the caller will read. Their tasks start immediately. */
  selectedFields?: Record<"candidates" | "votes" | "distances", boolean>;
}

export interface RankedCandidate {
  session: SessionRecord;
  userId: number;
  rank: number;
  score: number;
  getVotes(): Promise<number>;
  getDistances(): Promise<TreeDistances>;
  getDetails(): Promise<TreeDetails>;
}

function computeOnce<Result>(compute: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => (result ??= compute());
}

/** Suppresses the unhandled rejection only. Code that awaits `task` itself still receives the error. */
function ignoreRejection(task: Promise<unknown>): Promise<unknown> {
  return task.catch(() => {});
}

/** The identification of one session's author. Each part of the result is computed on first use, and only once. */
export class IdentificationQuery {
  constructor(
    private readonly app: App,
    readonly session: SessionRecord,
    private readonly profiles: ProfileRef[],
    private readonly request: IdentificationRequest,
    private readonly onlyCourseId: number | null,
  ) {}

  /** Compares every profile, not only the ranked candidates, because votes are relative to the whole gallery. */
  private readonly getTreeScores = computeOnce(() =>
    this.app.analysis.run("compareTrees", this.buildTreeQuery(this.profiles)),
  );

  private readonly getLikelihoodRanking = computeOnce(() => {
    const query = { session: this.session, first: Math.max(1, this.request.first) };
    return this.session.phraseId === null
      ? this.app.analysis.run("rankProfiles", { ...query, profiles: packProfileRefs(this.profiles) })
      : this.app.analysis.run("rankPhraseCandidates", query);
  });

  private readonly getRanking = computeOnce(async (): Promise<Ranking> => {
    const { method, first } = this.request;
    const ranking = await (method === "LIKELIHOOD" ? this.getLikelihoodRanking() : this.rankByTrees());
    return { candidateCount: ranking.candidateCount, candidates: ranking.candidates.slice(0, first) };
  });

  private readonly getTreeDetails = computeOnce(async () => {
    if (this.session.phraseId !== null) return [];
    return this.app.analysis.run("computeTreeDetails", this.buildTreeQuery(await this.listRankedProfiles()));
  });

  private readonly getTreeDistances = computeOnce(async () => {
    if (this.session.phraseId !== null) return [];
    return this.app.analysis.run("computeTreeDistances", this.buildTreeQuery(await this.listRankedProfiles()));
  });

  readonly getVerification = computeOnce((): Promise<ClaimResult> =>
    verifyClaim(this.app, { session: this.session, userId: this.session.userId }),
  );

  /** Starts the tasks for `selectedFields`, and resolves once the caller's next statement would not delay them. */
  async startSelectedTasks(): Promise<void> {
    const { method, selectedFields } = this.request;
    if (selectedFields?.votes) void ignoreRejection(this.getTreeScores());
    if (method !== "LIKELIHOOD" || !selectedFields?.candidates) return;
    const ranking = ignoreRejection(this.getRanking());
    if (selectedFields.distances) void ignoreRejection(this.getTreeDistances());
    if (selectedFields.votes) await ranking;
  }

  async getCandidateCount(): Promise<number> {
    return (await this.getRanking()).candidateCount;
  }

  async getCandidates(): Promise<RankedCandidate[]> {
    return (await this.getRanking()).candidates.map(({ userId, score }, index) => ({
      userId,
      score,
      session: this.session,
      rank: index + 1,
      getVotes: () => this.getVotes(userId),
      getDistances: async () => (await this.getTreeDistances())[index] ?? EMPTY_TREE_DISTANCES,
      getDetails: async () => (await this.getTreeDetails())[index] ?? { features: [], wordTable: [] },
    }));
  }

  /**
   * Only the likelihood method makes an open-set decision. For the context-tree method, PROBABLY_AUTHOR therefore
   * requires that both methods rank the same user first. The trees are far less accurate, and a user whose text is
   * deleted has none, so their disagreement is no evidence against any candidate.
   */
  async getBestCandidate(): Promise<BestCandidate> {
    if (this.session.textDeletedAt) return "UNSURE";
    const likelihood = await this.getLikelihoodRanking();
    if (likelihood.best !== "PROBABLY_AUTHOR" || this.request.method === "LIKELIHOOD") return likelihood.best;
    const { candidates } = await this.rankByTrees();
    return candidates[0]?.userId === likelihood.candidates[0].userId ? "PROBABLY_AUTHOR" : "UNSURE";
  }

  async getPassages(): Promise<AttributedPassage[]> {
    const { session } = this;
    const { passages } = await this.getVerification();
    if (session.textDeletedAt) return passages.map((passage) => ({ ...passage, attribution: "UNSURE", userId: null }));
    if (session.phraseId !== null) return [{ ...passages[0], ...(await this.attributePhraseAttempt()) }];
    const profiles = packProfileRefs(this.profiles);
    return this.app.analysis.run("attributeSessionPassages", { session, profiles, passages });
  }

  private async attributePhraseAttempt(): Promise<Pick<AttributedPassage, "attribution" | "userId">> {
    const { best, candidates } = await this.getLikelihoodRanking();
    if (best === "PROBABLY_AUTHOR") return { attribution: "ENROLLED_USER", userId: candidates[0].userId };
    return { attribution: best === "UNSURE" ? "UNSURE" : "NOBODY_ENROLLED", userId: null };
  }

  /** A user without a tree has no votes. */
  private async getVotes(userId: number): Promise<number> {
    const { userIds, votes } = await this.getTreeScores();
    return votes[userIds.indexOf(userId)] ?? 0;
  }

  private buildTreeQuery(profiles: readonly ProfileRef[]): TreeQuery {
    const { session, request, onlyCourseId } = this;
    return { session, profiles: packProfileRefs(profiles), options: request.options, onlyCourseId };
  }

  private async listRankedProfiles(): Promise<ProfileRef[]> {
    const { candidates } = await this.getRanking();
    const profilesByUser = new Map(this.profiles.map((profile) => [profile.userId, profile]));
    return candidates.map(({ userId }) => profilesByUser.get(userId) as ProfileRef);
  }

  /** `candidates` is empty if none of the session's words was found in any tree. */
  private async rankByTrees(): Promise<Ranking> {
    const { userIds, scores } = await this.getTreeScores();
    const candidates = rankByScore(scores).map((index) => ({ userId: userIds[index], score: scores[index] }));
    return { candidateCount: candidates.length, candidates: candidates[0]?.score > NO_MATCH_SCORE ? candidates : [] };
  }
}

function validateRequest({ first, options }: IdentificationRequest): void {
  const { minWordLength, maxWordLength, minWordsFound } = options;
  checkCount("first", first, LIMITS.sliceSize);
  checkCount("minWordLength", minWordLength);
  checkCount("minWordsFound", minWordsFound);
  if (maxWordLength !== null && maxWordLength < minWordLength) {
    throw new ApiError(
      "BAD_USER_INPUT",
      `\`contextTree.maxWordLength\` (${maxWordLength}) must be at least \`contextTree.minWordLength\` (${minWordLength}).`,
    );
  }
}

export async function identifyAuthor(
  app: App,
  actor: Actor,
  request: IdentificationRequest,
): Promise<IdentificationQuery> {
  validateRequest(request);
  const session = await getSession(app, actor, request.sessionId);
  // A phrase attempt is compared only with samples of the same phrase, so it needs no free-text profiles.
  const profiles = session.phraseId === null ? await listProfiles(app.db, session) : [];
  const onlyCourseId = actor.onlyCourse === null ? null : session.courseId;
  const query = new IdentificationQuery(app, session, profiles, request, onlyCourseId);
  // The tasks keep running while the audit entry is written.
  await query.startSelectedTasks();
  await recordSessionAudit(app.db, actor, "IDENTIFIED", [session]);
  return query;
}
