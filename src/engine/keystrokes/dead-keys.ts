import { DEAD_KEY } from "./characters.js";
import type { Press } from "./pairing.js";
import type { Keystroke, QualityReport } from "./types.js";

/**
 * A dead key and the next key type one character. Browsers report the accented letter as the second event's `key`.
 * If the second key is Space, they may report a space although the bare accent was typed. That space is replaced by
 * an apostrophe, the bare accent of the most common layout.
 */
export function mergeDeadKeys(presses: readonly Press[], keystrokes: Keystroke[], quality: QualityReport): void {
  let pendingCount = 0;
  keystrokes.forEach((keystroke, index) => {
    if (keystroke.role === "SKIPPED") {
      if (presses[index].down.key === DEAD_KEY) pendingCount++;
      return;
    }
    if (pendingCount > 0 && keystroke.character !== null) {
      quality.deadKeys += pendingCount;
      if (keystroke.character === " ") keystroke.character = "'";
    }
    pendingCount = 0;
  });
}
