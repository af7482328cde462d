/** The protocols of `keywitness evaluate`. To add one, write it in engine/evaluation/protocols and list it here. */
import { ApiError } from "../../common/errors.js";
import { getDefaultClassSize } from "../../engine/evaluation/classes.js";
import type { Conditions } from "../../engine/evaluation/conditions.js";
import { CONTEXT_TREE } from "../../engine/evaluation/context-tree-method.js";
import type { EnrolledSessions } from "../../engine/evaluation/folds.js";
import { LIKELIHOOD, LIKELIHOOD_WITH_MIN_ENROLLMENT } from "../../engine/evaluation/likelihood-method.js";
import type { Method, ProgressCallback } from "../../engine/evaluation/method.js";
import { evaluateEnrolledOutsider } from "../../engine/evaluation/protocols/enrolled-outsider.js";
import { evaluateGhostWriters } from "../../engine/evaluation/protocols/ghost-writers.js";
import { evaluateOtherDays } from "../../engine/evaluation/protocols/other-days.js";
import type { DrawOptions } from "../../engine/evaluation/protocols/paper-draws.js";
import { evaluatePaperProtocol } from "../../engine/evaluation/protocols/paper.js";
import { evaluatePassPhrase } from "../../engine/evaluation/protocols/pass-phrase.js";
import { evaluatePassages } from "../../engine/evaluation/protocols/passages.js";
import { evaluateScenarios } from "../../engine/evaluation/protocols/scenarios.js";
import { evaluateOneSentence, evaluateThousandTypists } from "../../engine/evaluation/protocols/sentences.js";
import { evaluateSharedTypists } from "../../engine/evaluation/protocols/shared-typists.js";
import { evaluateVerdicts } from "../../engine/evaluation/protocols/verdicts.js";
import type { ProbeLength } from "../../engine/evaluation/samples.js";
import { FILLER_SCENARIOS } from "../../engine/evaluation/scenarios/filler.js";
import { INPUT_PATH_SCENARIOS } from "../../engine/evaluation/scenarios/input-paths.js";
import { PADDING_SCENARIOS } from "../../engine/evaluation/scenarios/padding.js";
import { TURN_SCENARIOS } from "../../engine/evaluation/scenarios/turns.js";
import type { Scenario } from "../../engine/evaluation/scenarios/types.js";
import { buildSpeedGroups } from "../../engine/evaluation/speed-groups.js";
import type { Study } from "../../engine/evaluation/study.js";
import { presentEnrolledOutsider } from "./outsider-tables.js";
import { presentPaper } from "./paper-tables.js";
import { type PhraseOptions, toPhraseConditions, presentPassPhrase } from "./pass-phrase.js";
import type { Presentation } from "./report.js";
import { presentScenarios } from "./scenario-tables.js";
import { CONDITION_COLUMNS, presentIdentification, presentVerification } from "./score-tables.js";
import { presentPassages, presentSharedTypists, presentVerdicts } from "./verdict-tables.js";

export const METHODS = { likelihood: LIKELIHOOD, "context-tree": CONTEXT_TREE } satisfies Record<
  string,
  Method<unknown>
>;
export type MethodName = keyof typeof METHODS;

export function selectMethod(name: MethodName, hasMinEnrollment = false): Method<unknown> {
  return name === "likelihood" && hasMinEnrollment ? LIKELIHOOD_WITH_MIN_ENROLLMENT : METHODS[name];
}

/** The options that protocols read. Each protocol has its own defaults. */
export interface ProtocolOptions extends DrawOptions, PhraseOptions {
  keystrokes?: ProbeLength[];
  classSize?: number[];
  enrolledSessions?: EnrolledSessions[];
  claims?: number;
  trials?: number;
  scenario?: RegExp;
}

export interface Protocol<Result = unknown> {
  /** The value of `--protocol`. */
  name: string;
  title: string;
  summary: string;
  /** The supported methods. The first is the default. */
  methods: readonly MethodName[];
  /** `--json` prints the result unchanged, so its keys are published. Throws `CorpusTooSmallError`. */
  run(study: Study, method: Method<unknown>, options: ProtocolOptions, progress: ProgressCallback): Result;
  present(result: Result): Presentation;
}

const ALL_METHODS = ["likelihood", "context-tree"] as const;
const SMALL_CLASS_SIZES = [5, 1];

/** Type-checks that `present` accepts the result of `run`. */
function defineProtocol<Result>(definition: Protocol<Result>): Protocol {
  return definition;
}

function defineScenarioProtocol(
  description: Pick<Protocol, "name" | "title" | "summary">,
  scenarios: readonly Scenario[],
): Protocol {
  return defineProtocol({
    ...description,
    methods: ["likelihood"],
    run(study, _method, { classSize = [getDefaultClassSize(study.people.length)], trials, scenario }, progress) {
      const selected = scenarios.filter(({ name }) => scenario?.test(name) ?? true);
      if (selected.length === 0) {
        throw new ApiError("BAD_USER_INPUT", `No scenario of ${description.name} matches --scenario ${scenario}.`);
      }
      return evaluateScenarios(study, LIKELIHOOD, selected, { classSizes: classSize, maxTrialCount: trials }, progress);
    },
    present: presentScenarios,
  });
}

export const PROTOCOLS: readonly Protocol[] = [
  defineProtocol({
    name: "other-days",
    title: "Other days",
    summary: "Each session in turn is tested against everyone's other sessions.",
    methods: ALL_METHODS,
    run: (study, method, { keystrokes = [500, 100] }, progress) =>
      evaluateOtherDays(study, method, keystrokes, progress),
    present: (rows) =>
      presentIdentification(rows, [
        ["Candidates", (row) => row.candidates],
        ["Keystrokes", (row) => row.keystrokes],
      ]),
  }),
  defineProtocol({
    name: "ghost-writers",
    title: "Ghost-writers",
    summary: "Half of the users are enrolled, and the others' typing is claimed as each of them.",
    methods: ALL_METHODS,
    run: (study, method, options, progress) =>
      evaluateGhostWriters(study, method, toConditions(study, options, [500]), progress),
    present: (rows) => presentVerification(rows, CONDITION_COLUMNS),
  }),
  defineProtocol({
    name: "verdicts",
    title: "Verdicts",
    summary: "The ghost-writers' trials by their verdicts, for each third of the users by speed too.",
    methods: ["likelihood"],
    run(study, _method, options, progress) {
      const studyWithSpeedGroups = { ...study, groups: [...study.groups, ...buildSpeedGroups(study.people)] };
      return evaluateVerdicts(
        studyWithSpeedGroups,
        LIKELIHOOD,
        toConditions(study, options, [20, 100, 500, "whole"]),
        progress,
      );
    },
    present: presentVerdicts,
  }),
  defineProtocol({
    name: "passages",
    title: "Passages",
    summary: "Documents of 1,200 keystrokes, 400 of them by an impostor, and genuine documents.",
    methods: ["likelihood"],
    run: (study, _method, options, progress) =>
      evaluatePassages(study, LIKELIHOOD, getClassSizes(study, options), progress),
    present: presentPassages,
  }),
  defineScenarioProtocol(
    {
      name: "padding",
      title: "Padding",
      summary: "An impostor's essay, plain and with keys or streams that the student adds to hide it.",
    },
    PADDING_SCENARIOS,
  ),
  defineScenarioProtocol(
    {
      name: "filler",
      title: "Deleted filler",
      summary: "An impostor types the text in pieces. After each, the student types twice as much and deletes it.",
    },
    FILLER_SCENARIOS,
  ),
  defineScenarioProtocol(
    { name: "turns", title: "Turns", summary: "The student and an impostor take turns, and each types half the text." },
    TURN_SCENARIOS,
  ),
  defineScenarioProtocol(
    {
      name: "input-paths",
      title: "Input paths",
      summary: "Essays typed through simulated input methods, touch keyboards and coarse clocks.",
    },
    INPUT_PATH_SCENARIOS,
  ),
  defineProtocol({
    name: "shared-typists",
    title: "Shared typists",
    summary: "Three sessions of each user who is not enrolled are grouped by typist.",
    methods: ["likelihood"],
    run: (study, _method, _options, progress) => evaluateSharedTypists(study, progress),
    present: presentSharedTypists,
  }),
  defineProtocol({
    name: "enrolled-outsider",
    title: "An enrolled outsider",
    summary: "One outsider's three sessions are three students' enrolled work, in a course that is otherwise honest.",
    methods: ["likelihood"],
    run: (study, _method, _options, progress) => evaluateEnrolledOutsider(study, progress),
    present: presentEnrolledOutsider,
  }),
  defineProtocol({
    name: "thousand-typists",
    title: "A thousand typists",
    summary: "Of each user's 15 sentences, 10 are enrolled and the last 5 are one probe.",
    methods: ALL_METHODS,
    run: (study, method, _options, progress) => evaluateThousandTypists(study, method, progress),
    present: (rows) => presentIdentification(rows, [["Candidates", (row) => row.candidates]]),
  }),
  defineProtocol({
    name: "one-sentence",
    title: "One sentence",
    summary: "Of each user's 15 sentences, 5 are enrolled and each of the last 5 is verified alone.",
    methods: ALL_METHODS,
    run: (study, method, _options, progress) => evaluateOneSentence(study, method, progress),
    present: (rows) => presentVerification(rows, [["Impostors", (row) => row.impostors]]),
  }),
  defineProtocol({
    name: "pass-phrase",
    title: "Pass phrase",
    summary: "Each user's first typings of one phrase are enrolled, then meet the next 200 and 5 of everyone else's.",
    methods: ["likelihood"],
    run: (study, _method, options, progress) => evaluatePassPhrase(study, toPhraseConditions(options), progress),
    present: presentPassPhrase,
  }),
  defineProtocol({
    name: "paper",
    title: "The paper's protocol",
    summary: "Random draws of users, 70% of their sessions enrolled and 30% tested whole.",
    methods: ["context-tree"],
    run({ people }, _method, { draws, users, seed }, progress) {
      const corpus = people.flatMap(({ sessions }) => sessions);
      return evaluatePaperProtocol(corpus, { draws, users, seed }, progress);
    },
    present: presentPaper,
  }),
];

function toConditions(study: Study, options: ProtocolOptions, defaultLengths: ProbeLength[]): Conditions {
  const { enrolledSessions = ["all"], keystrokes = defaultLengths, claims } = options;
  return { enrolledSessions, classSize: getClassSizes(study, options), keystrokes, claims };
}

function getClassSizes({ people }: Study, { classSize }: ProtocolOptions): number[] {
  const defaultSize = getDefaultClassSize(people.length);
  return classSize ?? [defaultSize, ...SMALL_CLASS_SIZES.filter((size) => size < defaultSize)];
}
