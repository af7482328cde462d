import { DEAD_KEY } from "./characters.js";
import type { Press } from "./pairing.js";
import type { Edit, Keystroke } from "./types.js";

/** What the edits after a press show: nothing, that it typed its own character, or that it typed other text. */
type KeyEffect = undefined | "LITERAL" | "CONVERTED";

const COMPOSING_INPUT_TYPES = new Set(["insertCompositionText", "insertFromComposition"]);
const NON_ASCII_PATTERN = /[^\p{ASCII}\s]/u;
/** The scripts that need an input method, which may also commit them with a plain `insertText`. */
const CONVERTED_SCRIPT_PATTERN = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}]/u;
/** A single keyup without a keydown is common: the field gained focus while the key was held. */
const MIN_MISSED_LETTER_COUNT = 2;

/** Sets `isComposed` on the keystrokes of one run that an input method converted. `presses` is parallel to them. */
export function markComposedKeys(
  presses: readonly Press[],
  keystrokes: readonly Keystroke[],
  edits: readonly Edit[],
): void {
  const effects = findKeyEffects(keystrokes, edits);
  let wordIndices: number[] = [];
  keystrokes.forEach((keystroke, index) => {
    if (keystroke.isInjected || isDeadKeySequence(presses, keystrokes, index)) return;
    const { down, isProcessed, missedLetterCount } = presses[index];
    const isAfterMissedLetters = missedLetterCount >= MIN_MISSED_LETTER_COUNT && !keystrokes[index - 1]?.isInjected;
    if (isAfterMissedLetters || down.isRetimed || effects[index] === "CONVERTED") keystroke.isComposed = true;
    if (isProcessed) wordIndices.push(index);
    const isWordEnd = keystroke.character !== null && (keystroke.role !== "LETTER" || !isProcessed);
    if (wordIndices.length > 0 && isWordEnd) markWord(effects[index]);
  });
  markWord(undefined);

  /** An input method converts a word only at its end, so the processed keys of a word are judged together. */
  function markWord(commitEffect: KeyEffect): void {
    const isConverted = commitEffect === "CONVERTED" || wordIndices.some((index) => effects[index] === "CONVERTED");
    const literalIndices = wordIndices.filter((index) => presses[index].isDoubled || effects[index] === "LITERAL");
    if (isConverted || 2 * literalIndices.length < wordIndices.length) {
      for (const index of wordIndices) keystrokes[index].isComposed = true;
    }
    wordIndices = [];
  }
}

function findKeyEffects(keystrokes: readonly Keystroke[], edits: readonly Edit[]): KeyEffect[] {
  const effects = new Array<KeyEffect>(keystrokes.length);
  let index = -1;
  for (const edit of edits) {
    while (index + 1 < keystrokes.length && keystrokes[index + 1].press <= edit.time) index++;
    if (index >= 0 && effects[index] !== "CONVERTED")
      effects[index] = classifyEdit(edit, keystrokes[index]) ?? effects[index];
  }
  return effects;
}

function classifyEdit({ inputType, text }: Edit, { character }: Keystroke): KeyEffect {
  const isComposing = COMPOSING_INPUT_TYPES.has(inputType);
  if (!isComposing && inputType !== "insertText") return undefined;
  if (text === character && !isComposing) return "LITERAL";
  if ((isComposing ? NON_ASCII_PATTERN : CONVERTED_SCRIPT_PATTERN).test(text)) return "CONVERTED";
  return character !== null && text.toLowerCase().endsWith(character.toLowerCase()) ? "LITERAL" : undefined;
}

/** On macOS and Linux a dead key and its letter go through an input method, but they are ordinary typing. */
function isDeadKeySequence(presses: readonly Press[], keystrokes: readonly Keystroke[], index: number): boolean {
  const isDeadKey = (offset: number): boolean => index >= offset && presses[index - offset].down.key === DEAD_KEY;
  return isDeadKey(0) || isDeadKey(1) || (isDeadKey(2) && keystrokes[index - 1].role === "SKIPPED");
}
