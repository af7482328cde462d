import { cross } from "d3-array";
import type { Keystroke } from "../../keystrokes/types.js";
import { concatenateKeystrokes } from "../samples.js";
import {
  createTapGenerator,
  removeExcessBackspaces,
  repeatCodes,
  selectEssay,
  splitInHalf,
  splitIntoPieces,
} from "./keystrokes.js";
import { type EditingKeystroke, recordStream } from "./recording.js";
import type { RecordedDocument, Scenario, ScenarioSources, Upload } from "./types.js";

const DELETIONS = ["Backspaces", "selection"] as const;

interface FillerOptions {
  author: "student" | "impostor";
  /** The keystrokes in each piece of the text. */
  pieceLength: number;
  deletion: (typeof DELETIONS)[number];
}

const PIECE_LENGTHS = [25, 50, 100];
const CONTROL_PIECE_LENGTH = 50;
/** The keystrokes of filler for each keystroke of the text. */
const FILLER_RATIO = 2;

export const FILLER_SCENARIOS: readonly Scenario[] = [
  ...PIECE_LENGTHS.flatMap((pieceLength) => listScenarios("impostor", pieceLength)),
  ...listScenarios("student", CONTROL_PIECE_LENGTH),
];

function listScenarios(author: FillerOptions["author"], pieceLength: number): Scenario[] {
  const uploads: Upload[] = ["edits and text", "keys and text"];
  return cross(DELETIONS, uploads, (deletion, upload) => ({
    name: `pieces of ${pieceLength}, deleted by ${deletion}`,
    author,
    upload,
    buildDocument: (sources) => buildFillerDocument(sources, { author, pieceLength, deletion }),
  }));
}

/**
 * The filler is longer than the student's session, so its pieces repeat. In the genuine control the text is the first
 * half of that session and the filler is the second, so that no keystroke is in both.
 */
function buildFillerDocument(
  { student, impostor, random }: ScenarioSources,
  { author, pieceLength, deletion }: FillerOptions,
): RecordedDocument {
  const [text, filler] = author === "student" ? splitInHalf(student) : [impostor, student];
  const fillerLength = FILLER_RATIO * pieceLength;
  const fillerPieces = splitIntoPieces(filler, fillerLength).filter(({ length }) => length === fillerLength);
  const generateTaps = createTapGenerator(student, random);

  const deleteText = (length: number): EditingKeystroke[] =>
    deletion === "selection" && length > 0
      ? [{ ...generateTaps(["Backspace"])[0], selectionLength: length }]
      : generateTaps(repeatCodes(["Backspace"], length));

  const parts = splitIntoPieces(selectEssay(text), pieceLength).flatMap((piece, index): Keystroke[][] => {
    const { keystrokes, textLength } = removeExcessBackspaces(fillerPieces[index % fillerPieces.length]);
    return [piece, keystrokes, deleteText(textLength)];
  });
  return recordStream(concatenateKeystrokes(parts));
}
