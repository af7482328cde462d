import { InvalidArgumentError, Option } from "commander";
import type {
  PassPhraseRow,
  PhraseCondition,
  PhraseConditions,
} from "../../engine/evaluation/protocols/pass-phrase.js";
import { DEFAULT_DETECTOR, type DetectorName, DETECTORS } from "../../engine/evaluation/baselines/detectors/index.js";
import { MIN_SAMPLE_COUNT, PHRASE_VERSION } from "../../engine/phrase/parameters.js";
import { type StepName, STEPS } from "../../engine/evaluation/baselines/steps/index.js";
import { ApiError } from "../../common/errors.js";
import { createListParser, createIntegerParser } from "./option-parsers.js";
import { type Column, type Presentation, buildTable } from "./report.js";
import { presentVerification } from "./score-tables.js";
import { VERDICT_COLUMNS } from "./verdict-tables.js";

export interface PhraseOptions extends Partial<Omit<PhraseConditions, "detectors">> {
  detector?: DetectorName[];
}

const NO_STEPS = "none";

const SETTING_COLUMNS: Column<PhraseCondition>[] = [
  ["Detector", (row) => row.detector],
  ["Steps", (row) => row.steps.join("+") || NO_STEPS],
  ["Classes", (row) => row.classes],
  ["Enrolled", (row) => row.enrolledSamples],
];

export function createPhraseOptions(): Option[] {
  const createOption = (flags: string, description: string): Option => new Option(flags, `pass-phrase: ${description}`);
  return [
    createOption("--detector <names>", `any of ${formatKeys(DETECTORS)}`).argParser(
      createListParser(createKeyParser(DETECTORS)),
    ),
    createOption("--steps <lists>", `such as none,outliers-iqr+filter, from ${formatKeys(STEPS)}`).argParser(
      createListParser(parseSteps),
    ),
    createOption("--classes <counts>", "1 trains on the user alone, 2 also on other users").argParser(
      createListParser(createIntegerParser(1, 2)),
    ),
    createOption("--enrolled-samples <counts>", "such as 5,10,200").argParser(
      createListParser(createIntegerParser(MIN_SAMPLE_COUNT)),
    ),
    createOption("--enroll-every <count>", "enroll the genuine probes after each block of this many").argParser(
      createIntegerParser(1),
    ),
    createOption("--practised-impostors", "impostors use their last samples, not their first"),
  ];
}

export function toPhraseConditions(options: PhraseOptions): PhraseConditions {
  const { detector: detectors = [DEFAULT_DETECTOR], steps = [[]], classes = [1, 2] } = options;
  if (detectors.includes(DEFAULT_DETECTOR) && steps.flat().includes("log-normal")) {
    throw new ApiError(
      "BAD_USER_INPUT",
      `The step log-normal requires a --detector other than ${DEFAULT_DETECTOR}, which takes logarithms itself.`,
    );
  }
  const { enrolledSamples, enrollEvery, practisedImpostors } = options;
  return { detectors, steps, classes, enrolledSamples, enrollEvery, practisedImpostors };
}

export function presentPassPhrase(rows: readonly PassPhraseRow[]): Presentation {
  const { tables, plots } = presentVerification(rows, SETTING_COLUMNS);
  const verdictRows = rows.flatMap((row) => (row.verdicts ? [{ ...row, ...row.verdicts }] : []));
  if (verdictRows.length === 0) return { tables, plots };
  const verdictTable = buildTable(`The server's verdicts (${PHRASE_VERSION})`, verdictRows, [
    ...SETTING_COLUMNS.slice(2),
    ["Users", (row) => row.group],
    ...VERDICT_COLUMNS,
  ]);
  return { tables: [...tables, verdictTable], plots };
}

function parseSteps(text: string): StepName[] {
  return text === NO_STEPS ? [] : text.split("+").map(createKeyParser(STEPS));
}

function createKeyParser<Name extends string>(choices: Record<Name, unknown>): (text: string) => Name {
  return (text) => {
    if (Object.hasOwn(choices, text)) return text as Name;
    throw new InvalidArgumentError(`Expected one of ${formatKeys(choices)}.`);
  };
}

function formatKeys(choices: object): string {
  return Object.keys(choices).join(", ");
}
