import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { CorpusTooSmallError } from "../../engine/evaluation/corpus.js";
import { PAPER_DRAWS } from "../../engine/evaluation/protocols/paper-draws.js";
import { DEFAULT_MAX_TRIAL_COUNT } from "../../engine/evaluation/protocols/scenarios.js";
import type { Study } from "../../engine/evaluation/study.js";
import { ENGINE_VERSION } from "../../engine/scoring/parameters.js";
import { ApiError } from "../../common/errors.js";
import { loadStudy, type SourceOptions } from "./load-study.js";
import {
  appendGroup,
  createCountOrKeywordParser,
  createListParser,
  createChoiceParser,
  createIntegerParser,
  parseRegularExpression,
} from "./option-parsers.js";
import { renderHtmlReport } from "./html-report.js";
import { createPhraseOptions } from "./pass-phrase.js";
import { type MethodName, METHODS, type Protocol, type ProtocolOptions, PROTOCOLS, selectMethod } from "./protocols.js";
import { INTERVALS_NOTE, printSection, type Section } from "./report.js";
import { addFileOptions } from "../input-files/options.js";
import { createFileReport, printFailures, printFileReport } from "../input-files/report.js";
import { createOperatorCommand, type OperatorOptions } from "../operator.js";
import { replaceControlCharacters, printJson, runWithProgressBar } from "../output.js";

interface Options extends OperatorOptions, SourceOptions, ProtocolOptions {
  protocol?: Protocol[];
  method?: MethodName;
  minEnrollment?: boolean;
  html?: string;
}

interface Run {
  protocol: Protocol;
  method: MethodName;
}

interface Outcome extends Run {
  result: unknown;
}

const MAX_DRAW_COUNT = 1000;

const HELP_TEXT = `
Protocols:
${PROTOCOLS.map(({ name, summary }) => `  ${name.padEnd(18)}${summary}`).join("\n")}

Example:
  keywitness evaluate typing.csv.gz --protocol other-days,verdicts --group laptop=76..148 --html accuracy.html`;

export function createEvaluateCommand(): Command {
  const command = addFileOptions(createOperatorCommand("evaluate"))
    .description("measure a method's error rates on sessions whose authors are known")
    .argument("[paths...]", "files and directories, as for import; without any, the institution's enrolled sessions")
    .option("--html <file>", "also write a page with the tables and plots")
    .option(
      "--protocol <names>",
      "the protocols to run; by default, all that the corpus is large enough for",
      createListParser(createChoiceParser(PROTOCOLS)),
    )
    .addOption(
      new Option("--method <name>", "the method to measure; by default, likelihood").choices(Object.keys(METHODS)),
    )
    .option(
      "--keystrokes <counts>",
      "probe lengths, such as 100,500,whole",
      createListParser(createCountOrKeywordParser("whole")),
    )
    .option(
      "--class-size <counts>",
      "users enrolled together, such as 30,5,1",
      createListParser(createIntegerParser(1)),
    )
    .option(
      "--enrolled-sessions <counts>",
      "ghost-writers, verdicts: such as 1,all",
      createListParser(createCountOrKeywordParser("all")),
    )
    .option(
      "--claims <count>",
      "ghost-writers, verdicts: the maximum number of claims per impostor probe",
      createIntegerParser(1),
    )
    .option(
      "--trials <count>",
      "padding, filler, turns, input-paths: the maximum number of essays per row",
      createIntegerParser(1),
      DEFAULT_MAX_TRIAL_COUNT,
    )
    .option("--scenario <pattern>", "the same protocols: only the rows whose scenario matches", parseRegularExpression)
    .option("--enroll-from <file>", "enroll the same users from another file or directory")
    .option("--group <name=first..last>", "report a range of users separately; may be repeated", appendGroup)
    .option("--developed-on <file>", "development users, one per line; results are also reported without them")
    .option("--min-enrollment", "in an EER, give no score to a profile that is too small for the server to score")
    .option("--shuffle-letters", "permute the letter keys, to simulate an unknown language")
    .option("--no-text", "enroll only the fragments that are kept of a session when its text is deleted")
    .option("--draws <count>", "paper: the number of draws", createIntegerParser(1, MAX_DRAW_COUNT), PAPER_DRAWS.draws)
    .option("--users <count>", "paper: users in each draw", createIntegerParser(2), PAPER_DRAWS.users)
    .option("--seed <number>", "paper: the same seed gives the same draws", createIntegerParser(0), PAPER_DRAWS.seed);
  for (const option of createPhraseOptions()) command.addOption(option);
  return command.addHelpText("after", HELP_TEXT).action((paths: string[], options: Options) =>
    runEvaluation(paths, options).catch((error) => {
      if (!(error instanceof CorpusTooSmallError)) throw error;
      throw new ApiError(
        "BAD_USER_INPUT",
        `${paths.join(", ") || describeEnrolledSessions(options)}: ${error.message}`,
      );
    }),
  );
}

async function runEvaluation(paths: readonly string[], options: Options): Promise<void> {
  const runs = chooseRuns(options);
  const report = createFileReport();
  // The report is printed even if loading fails, since it may name the cause.
  const study = await loadStudy(paths, options, report).finally(() => {
    if (!options.json) printFileReport(report);
    printFailures(report);
  });
  const source = paths.map((path) => basename(path)).join(", ") || describeEnrolledSessions(options);
  const description = `${source}: ${study.people.length} users. Engine ${ENGINE_VERSION}. ${INTERVALS_NOTE}`;
  if (!options.json) console.log(replaceControlCharacters(description));

  const outcomes: Outcome[] = [];
  for (const run of runs) {
    const outcome = await runProtocol(run, study, options);
    if (!outcome) continue;
    outcomes.push(outcome);
    if (!options.json) printSection(toSection(outcome));
  }
  if (outcomes.length === 0) throw new CorpusTooSmallError("The corpus is too small for every protocol.");

  if (options.json) {
    const protocols = outcomes.map(({ protocol, method, result }) => [protocol.name, { method, result }]);
    printJson({
      source,
      users: study.people.length,
      engine: ENGINE_VERSION,
      ...report,
      protocols: Object.fromEntries(protocols),
    });
  }
  if (options.html) await writeFile(options.html, renderHtmlReport(description, outcomes.map(toSection)));
}

function describeEnrolledSessions({ institution }: Options): string {
  return `The enrolled sessions of ${JSON.stringify(institution)}`;
}

function chooseRuns({ protocol: requestedProtocols, method: requestedMethod }: Options): Run[] {
  const protocols =
    requestedProtocols ?? PROTOCOLS.filter(({ methods }) => methods.includes(requestedMethod ?? "likelihood"));
  return protocols.map((protocol) => {
    const method = requestedMethod ?? protocol.methods[0];
    if (protocol.methods.includes(method)) return { protocol, method };
    throw new ApiError(
      "BAD_USER_INPUT",
      `The protocol ${protocol.name} requires --method ${protocol.methods[0]}, not ${method}.`,
    );
  });
}

/** If the corpus is too small, throws for a protocol named in `--protocol`; otherwise warns and returns null. */
async function runProtocol({ protocol, method }: Run, study: Study, options: Options): Promise<Outcome | null> {
  try {
    const result = await runWithProgressBar(protocol.title, (reportProgress) =>
      protocol.run(study, selectMethod(method, options.minEnrollment), options, reportProgress),
    );
    return { protocol, method, result };
  } catch (error) {
    if (!(error instanceof CorpusTooSmallError)) throw error;
    const message = `Cannot run ${protocol.name}. ${error.message}`;
    if (options.protocol) throw new CorpusTooSmallError(message);
    console.error(message);
    return null;
  }
}

function toSection({ protocol, method, result }: Outcome): Section {
  return { title: `${protocol.title} (${method})`, summary: protocol.summary, ...protocol.present(result) };
}
