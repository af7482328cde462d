import { zip } from "d3-array";
import type { Keystroke } from "../../keystrokes/types.js";
import type { Random } from "../../math/random.js";
import { concatenateKeystrokes } from "../samples.js";
import { ESSAY_KEYSTROKE_COUNT, selectEssay, splitInHalf, splitIntoPieces } from "./keystrokes.js";
import { recordStream } from "./recording.js";
import type { RecordedDocument, Scenario } from "./types.js";

const TURN_LENGTHS = [25, 50, 100, 200];

/** In the genuine control, the two halves of the student's essay alternate, so that it has the same splices. */
export const TURN_SCENARIOS: readonly Scenario[] = (["both", "student"] as const).flatMap((author) =>
  TURN_LENGTHS.map((turnLength): Scenario => ({
    name: `turns of ${turnLength}`,
    author,
    upload: "edits and text",
    buildDocument: ({ student, impostor, random }) =>
      buildTurnDocument(
        author === "both" ? [student, impostor] : splitInHalf(selectEssay(student)),
        turnLength,
        random,
      ),
  })),
);

/** Alternates between two `sources`, from a random one, and takes equally many keystrokes from each. */
function buildTurnDocument(
  sources: readonly (readonly Keystroke[])[],
  turnLength: number,
  random: Random,
): RecordedDocument {
  const keystrokeCount = Math.min(ESSAY_KEYSTROKE_COUNT / 2, ...sources.map(({ length }) => length));
  const turnsBySource = random
    .shuffle(sources)
    .map((keystrokes) => splitIntoPieces(keystrokes.slice(0, keystrokeCount), turnLength));
  return recordStream(concatenateKeystrokes(zip(...turnsBySource).flat()));
}
