// Some corpora hide the text by replacing every letter with one letter, the mask. Scoring it would compare different
// keys with each other, so masked keys get a code that the engine sets aside.
import { resolvePhysicalKey } from "../../../engine/keystrokes/key-identity.js";
import { MASKED_CODE_PREFIX } from "../../../engine/keystrokes/layout.js";
import type { KeyEvent } from "../../../engine/keystrokes/types.js";
import type { SourceFile } from "../../types.js";
import type { ImportedKeystroke } from "../sessions/streams.js";
import type { KeyIdentity } from "./key-identity.js";

const MASKED_KEY_CATEGORY = "letters that the file masks (kept as masked keys, which are not scored)";

/** No language begins this fraction of its words with one letter. Below 1, since shortcuts may be unmasked. */
const MIN_MASKED_WORD_FRACTION = 0.8;
const MIN_WORD_COUNT = 10;
/** Bounds the search for an unused code if releases are far too late. */
const MAX_OVERLAP_COUNT = 32;

/**
 * Replaces each masked `key` in `keystrokes`, which are sorted by press time. Overlapping keystrokes get different
 * codes, so that each keyup is paired with its own keydown. `usualMaskCode` is recognized in a session of any length.
 */
export function markMaskedKeystrokes(
  source: SourceFile,
  keystrokes: ImportedKeystroke[],
  usualMaskCode?: string,
): void {
  const maskCode = findMaskCode(
    keystrokes.map(({ key }) => key),
    usualMaskCode,
  );
  if (maskCode === undefined) return;
  const releaseTimes: number[] = [];
  for (const keystroke of keystrokes) {
    if (resolveCode(keystroke.key) !== maskCode) continue;
    let index = 0;
    while (index < MAX_OVERLAP_COUNT && releaseTimes[index] >= keystroke.press) index++;
    releaseTimes[index] = keystroke.release ?? keystroke.press;
    keystroke.key = createMaskedKey(keystroke.key, maskCode, index);
    source.reportSkipped(MASKED_KEY_CATEGORY);
  }
}

/** The same for events sorted by time. These don't show which of two overlapping masked keys a keyup belongs to. */
export function markMaskedEvents(source: SourceFile, events: KeyEvent[]): void {
  const maskCode = findMaskCode(events.filter(({ type }) => type === "DOWN"));
  if (maskCode === undefined) return;
  for (const event of events) {
    if (resolveCode(event) !== maskCode) continue;
    Object.assign(event, createMaskedKey(event, maskCode, 0), { repeat: false });
    if (event.type === "DOWN") source.reportSkipped(MASKED_KEY_CATEGORY);
  }
}

/** Returns the code of the letter with which nearly every word begins, if there is one. */
function findMaskCode(keys: readonly KeyIdentity[], usualMaskCode?: string): string | undefined {
  const wordCountByCode = new Map<string, number>();
  let wordCount = 0;
  let isWordStart = true;
  for (const key of keys) {
    const code = resolveCode(key);
    if (code === "Space") isWordStart = true;
    if (!isWordStart || !code.startsWith("Key")) continue;
    wordCountByCode.set(code, (wordCountByCode.get(code) ?? 0) + 1);
    wordCount++;
    isWordStart = false;
  }
  const [code] = [...wordCountByCode].find(([, count]) => count >= MIN_MASKED_WORD_FRACTION * wordCount) ?? [];
  return wordCount >= MIN_WORD_COUNT || code === usualMaskCode ? code : undefined;
}

function resolveCode(key: KeyIdentity): string {
  return resolvePhysicalKey(key as KeyEvent);
}

/** `key` remains the mask letter, which the file's edits contain too. */
function createMaskedKey({ key }: KeyIdentity, maskCode: string, index: number): KeyIdentity {
  return {
    code: `${MASKED_CODE_PREFIX}${index}`,
    key: key ?? maskCode.slice("Key".length).toLowerCase(),
    keyCode: undefined,
  };
}
