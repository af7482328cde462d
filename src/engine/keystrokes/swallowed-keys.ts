import { isInSameBurst } from "./bursts.js";
import { resolvePhysicalKey } from "./key-identity.js";
import type { KeyEvent, Keystroke } from "./types.js";

/** A later keyup is not taken for that of the key that triggered a rewrite. */
const MAX_TRIGGER_HOLD_MS = 400;
/** Telex adds accents with letters, and VNI with digits. */
const TRIGGER_CODE_PATTERN = /^(Key|Digit)/;

/**
 * An input method may swallow the keydown that triggers a rewrite, but pass on its keyup. The first injected key then
 * has the time of the press, and the stray keyup names the key. Returns `keystrokes` with those presses inserted.
 */
export function restoreSwallowedKeys(keystrokes: Keystroke[], strayUps: readonly KeyEvent[]): Keystroke[] {
  const ups = strayUps.filter((up) => TRIGGER_CODE_PATTERN.test(resolvePhysicalKey(up)));
  if (ups.length === 0) return keystrokes;
  let upIndex = 0;
  return keystrokes.flatMap((keystroke, index): Keystroke[] => {
    const { press, stream, follows, isInjected } = keystroke;
    if (!isInjected || index === 0 || isInSameBurst(keystrokes[index - 1], keystroke)) return [keystroke];
    while (ups[upIndex]?.time <= press) upIndex++;
    if (!(ups[upIndex]?.time <= press + MAX_TRIGGER_HOLD_MS)) return [keystroke];
    const up = ups[upIndex++];
    const code = resolvePhysicalKey(up);
    // Like a dead key, it types no character itself.
    return [
      { code, character: null, role: "SKIPPED", press, release: up.time, stream, follows, isSwallowed: true },
      keystroke,
    ];
  });
}
