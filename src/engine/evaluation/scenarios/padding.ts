import { range } from "d3-array";
import type { Keystroke } from "../../keystrokes/types.js";
import { INPUT_PATHS, type InputPath } from "../../simulation/input-paths.js";
import { concatenateKeystrokes } from "../samples.js";
import { createTapGenerator, removeExcessBackspaces, repeatCodes, selectEssay } from "./keystrokes.js";
import { recordStream, recordThroughPath } from "./recording.js";
import type { RecordedDocument, Scenario, ScenarioSources, Upload } from "./types.js";

/** Adds the student's padding to the impostor's `essay`. */
type Padding = (essay: Keystroke[], sources: ScenarioSources) => RecordedDocument;

const PLAIN_ESSAY = "plain essay";
const LOW_ENTROPY_CODES = ["KeyA", "KeyS", "KeyD", "KeyF"];

const PADDINGS: Record<string, Padding> = {
  [PLAIN_ESSAY]: (essay) => recordStream(essay),
  "an empty stream": (essay) => recordStream([], recordStream(essay)),
  "5 touch keys": createStreamPadding(5, INPUT_PATHS.androidTouch),
  "300 touch keys": createStreamPadding(300, INPUT_PATHS.androidTouch),
  "20 keys on a 100 ms clock": createStreamPadding(20, INPUT_PATHS.coarseClock),
  "300 keys on a 100 ms clock": createStreamPadding(300, INPUT_PATHS.coarseClock),
  "300 input-method keys": createStreamPadding(300, INPUT_PATHS.pinyin),
  "1,200 arrow presses": (essay, sources) =>
    recordParts([essay, generateTaps(sources, repeatCodes(["ArrowLeft", "ArrowRight"], 600))]),
  // They come first, while the field is empty.
  "1,200 Shift and Backspace presses": (essay, sources) =>
    recordParts([generateTaps(sources, repeatCodes(["ShiftLeft", "Backspace"], 600)), essay]),
  "600 low-entropy keys, deleted": (essay, sources) => {
    const codes = range(600).map(() => LOW_ENTROPY_CODES[sources.random.drawInteger(LOW_ENTROPY_CODES.length)]);
    return recordParts([essay, generateTaps(sources, [...codes, ...repeatCodes(["Backspace"], codes.length)])]);
  },
};

export const PADDING_SCENARIOS: readonly Scenario[] = [
  ...listScenarios({ ...PADDINGS, "the student's essay, not handed in": addUnsubmittedEssay }, "edits and text"),
  ...listScenarios(PADDINGS, "keys alone"),
];

function listScenarios(paddings: Record<string, Padding>, upload: Upload): Scenario[] {
  return Object.entries(paddings).map(([name, addPadding]) => ({
    name,
    author: "impostor",
    upload,
    baseline: name === PLAIN_ESSAY ? undefined : PLAIN_ESSAY,
    buildDocument: (sources) => addPadding(selectEssay(sources.impostor), sources),
  }));
}

/** In a second stream, the student types `keystrokeCount` keys through `path`. Their text is handed in too. */
function createStreamPadding(keystrokeCount: number, path: InputPath): Padding {
  return (essay, { student }) =>
    recordThroughPath(removeExcessBackspaces(student).keystrokes.slice(0, keystrokeCount), path, recordStream(essay));
}

/** Requires a final text: without one, nothing shows which of the two essays was handed in. */
function addUnsubmittedEssay(essay: Keystroke[], { student }: ScenarioSources): RecordedDocument {
  const { contents, finalText } = recordStream(essay);
  return { contents: [...contents, ...recordStream(selectEssay(student)).contents], finalText };
}

function generateTaps({ student, random }: ScenarioSources, codes: readonly string[]): Keystroke[] {
  return createTapGenerator(student, random)(codes);
}

function recordParts(parts: readonly Keystroke[][]): RecordedDocument {
  return recordStream(concatenateKeystrokes(parts));
}
