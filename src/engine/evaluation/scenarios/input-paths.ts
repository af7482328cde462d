import { repair } from "../../keystrokes/repair.js";
import type { Keystroke, Typing } from "../../keystrokes/types.js";
import { INPUT_PATHS, type InputPath } from "../../simulation/input-paths.js";
import { selectEssay, splitIntoPieces, toAppendOnlyKeystrokes } from "./keystrokes.js";
import { mergeStreams, recordStream, recordThroughPath, toStream } from "./recording.js";
import type { RecordedDocument, Scenario } from "./types.js";

type Typist = "student" | "impostor";
type Recorder = (keystrokes: readonly Keystroke[]) => RecordedDocument;

const TYPISTS: readonly Typist[] = ["student", "impostor"];

/** Impostors are tested only on a path that leaves typing to score. */
export const INPUT_PATH_SCENARIOS: readonly Scenario[] = [
  ...TYPISTS.map((author) => createScenario("clean", author, recordStream)),
  ...Object.entries<InputPath>(INPUT_PATHS).flatMap(([name, path]) => [
    ...listScenarios(name, path.defect === null ? TYPISTS : ["student"], (keystrokes) =>
      recordThroughPath(keystrokes, path),
    ),
    ...listScenarios(`${name} in a third`, ["student"], (keystrokes) => recordMiddleThroughPath(keystrokes, path)),
  ]),
];

/** For each of `authors`: with a clean enrollment, and with one that passed through `record` too. */
function listScenarios(name: string, authors: readonly Typist[], record: Recorder): Scenario[] {
  const transformEnrollment = (session: Typing): Typing =>
    repair(record(toAppendOnlyKeystrokes(session)).contents.map(toStream));
  return authors.flatMap((author) => [
    createScenario(name, author, record),
    { ...createScenario(`${name}, also enrolled`, author, record), transformEnrollment },
  ]);
}

function createScenario(name: string, author: Typist, record: Recorder): Scenario {
  return { name, author, upload: "edits and text", buildDocument: (sources) => record(selectEssay(sources[author])) };
}

/** A user can switch an input method or a keyboard within a stream, but another clock means another stream. */
function recordMiddleThroughPath(keystrokes: readonly Keystroke[], path: InputPath): RecordedDocument {
  const [first = [], middle = [], last = []] = splitIntoPieces(keystrokes, Math.ceil(keystrokes.length / 3));
  const document = recordStream(last, recordThroughPath(middle, path, recordStream(first)));
  return path.defect === "COARSE_CLOCK" ? document : mergeStreams(document);
}
