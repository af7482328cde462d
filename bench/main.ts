// The benchmark's entry point. docs/speed.md defines each figure.
import { cpus, totalmem } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { toTableCells, type Figure, isTargetMet, printFigures } from "./harness/figures.js";
import { FULL_SIZES, QUICK_SIZES, BenchmarkContext } from "./harness/benchmark-context.js";
import { measureAuthorship, measureScale } from "./scenarios/authorship.js";
import { measureCommands } from "./scenarios/commands.js";
import { measureCoursework } from "./scenarios/coursework.js";
import { measureEnrollment } from "./scenarios/enrollment.js";
import { measureExamDay } from "./scenarios/exam-day.js";
import { measureFeatures } from "./scenarios/features.js";
import { measureImport } from "./scenarios/import.js";
import { measureIngest } from "./scenarios/ingest.js";
import { measureIsolation } from "./scenarios/isolation.js";
import { measureLargestSession } from "./scenarios/largest-session.js";
import { measureLiveUpdates } from "./scenarios/live.js";
import { measureLti } from "./scenarios/lti.js";
import { measurePages } from "./scenarios/pages.js";
import { measureRecorder } from "./scenarios/recorder.js";
import { measureReports } from "./scenarios/reports.js";
import { measureResponsiveness } from "./scenarios/responsiveness.js";
import { measureScrub } from "./scenarios/scrub.js";
import { measureVerification } from "./scenarios/verification.js";

type Scenario = (context: BenchmarkContext) => AsyncGenerator<Figure>;

/**
 * In execution order, which matters: `scale` and `verification` multiply the users of the large shared server by
 * SCALE_FACTOR.
 */
const SCENARIOS: Record<string, Scenario> = {
  import: measureImport,
  ingest: measureIngest,
  authorship: measureAuthorship,
  responsiveness: measureResponsiveness,
  isolation: measureIsolation,
  "largest-session": measureLargestSession,
  features: measureFeatures,
  reports: measureReports,
  live: measureLiveUpdates,
  lti: measureLti,
  coursework: measureCoursework,
  pages: measurePages,
  recorder: measureRecorder,
  commands: measureCommands,
  enrollment: measureEnrollment,
  scale: measureScale,
  verification: measureVerification,
  scrub: measureScrub,
  "exam-day": measureExamDay,
};
const SCENARIO_NAMES = Object.keys(SCENARIOS);

interface BenchmarkOptions {
  only?: string[];
  quick?: boolean;
  examMinutes?: number;
  postgres?: string;
  embedded: boolean;
  json?: boolean;
}

function parseScenarioNames(list: string): string[] {
  const names = list.split(",");
  if (!names.every((name) => SCENARIO_NAMES.includes(name)))
    throw new InvalidArgumentError(`Choose from ${SCENARIO_NAMES.join(", ")}.`);
  return names;
}

function parseMinutes(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 99.");
  return Number(text);
}

async function runScenarios(context: BenchmarkContext, names: string[]): Promise<Figure[]> {
  const figures: Figure[] = [];
  const interruptController = new AbortController();
  const handleInterrupt = (): void => {
    interruptController.abort();
    void context.remove().finally(() => process.exit(1));
  };
  process.once("SIGINT", handleInterrupt).once("SIGTERM", handleInterrupt);
  for (const name of names) {
    console.error(`${new Date().toLocaleTimeString()} ${context.database}: ${name}`);
    try {
      for await (const figure of SCENARIOS[name](context)) {
        figures.push(figure);
        console.error(`  ${toTableCells(figure).filter(Boolean).join(" | ")}`);
      }
    } catch (error) {
      // Never resolves, so that no further scenario starts while `handleInterrupt` cleans up and exits.
      if (interruptController.signal.aborted) return new Promise(() => {});
      console.error(`${name} could not be measured:`, error);
      process.exitCode = 1;
    }
  }
  process.off("SIGINT", handleInterrupt).off("SIGTERM", handleInterrupt);
  await context.remove();
  return figures;
}

async function runBenchmark(
  dataDirectory: string,
  { only, quick, examMinutes, postgres, embedded, json }: BenchmarkOptions,
): Promise<void> {
  const names = SCENARIO_NAMES.filter((name) => only?.includes(name) ?? true);
  const sizes = structuredClone(quick ? QUICK_SIZES : FULL_SIZES);
  if (examMinutes) sizes.exam.seconds = 60 * examMinutes;
  const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
  const results: object[] = [];
  for (const postgresUrl of [...(embedded ? [null] : []), ...(postgres ? [postgres] : [])]) {
    const context = new BenchmarkContext(dataDirectory, sizes, postgresUrl);
    const figures = await runScenarios(context, names);
    results.push(...figures.map((figure) => ({ database: context.database, ...figure, met: isTargetMet(figure) })));
    if (!json)
      printFigures(`${context.database}, on ${machine}${quick ? ", at sizes below the targets'" : ""}`, figures);
  }
  if (json) console.log(JSON.stringify({ machine, sizes, results }, null, 2));
}

await new Command("npm run bench --")
  .description("Times the built Keywitness through its interfaces, beside baselines. Needs Linux and Chromium.")
  .argument("<data-directory>", "contains klicke.csv.gz, buffalo-free.csv.gz and buffalo-copied.csv.gz")
  .option("--only <names>", `some of ${SCENARIO_NAMES.join(",")}`, parseScenarioNames)
  .option("--quick", "small sizes and few requests, to check that everything runs")
  .option("--exam-minutes <count>", "how long the students type on exam day (default: 5)", parseMinutes)
  .option("--postgres <url>", "also run on this PostgreSQL server, in databases that are created and dropped")
  .option("--no-embedded", "skip the embedded database")
  .option("--json", "print the figures as JSON")
  .action(runBenchmark)
  .parseAsync();
