import { findBursts } from "./bursts.js";
import { MAX_BURST_INTERVAL_MS } from "./parameters.js";
import type { Keystroke } from "./types.js";

/** The key that triggers a rewrite, and a placeholder that some input methods send to defeat autocompletion. */
const MAX_LEADING_KEY_COUNT = 2;
/** The time between two keys that software sends without a delay. */
const MAX_INJECTION_INTERVAL_MS = 5;

/**
 * Sets `isInjected` on the keys with which software rewrites text: a burst of Backspaces and then other keys. A frozen
 * page also delivers keys in a burst, but that seldom begins with a Backspace, and a fast typist holds the key down.
 */
export function markInjectedKeys(keystrokes: readonly Keystroke[]): void {
  for (const { start, end } of findBursts(keystrokes)) markRewrite(keystrokes.slice(start, end));
}

function markRewrite(burst: readonly Keystroke[]): void {
  const start = burst.findIndex((_, index) => isInjectedBackspace(burst, index));
  if (start < 0 || start > MAX_LEADING_KEY_COUNT) return;
  if (burst.findLastIndex(({ code }) => code !== "Backspace") < start) return;
  const hasTimedHolds = isHeld(burst[start]);
  burst.forEach((keystroke, index) => {
    // The trigger is a person's key if it kept its hold. So is a last key that merely followed the burst closely.
    const isRewrite = index === start || (index > start && (hasTimedHolds || burst[index - 1].code === "Backspace"));
    if (isRewrite || !isHeld(keystroke)) keystroke.isInjected = true;
  });
}

/** A finger may strike Backspace together with a key beside it, but then it holds both, and for different times. */
function isInjectedBackspace(burst: readonly Keystroke[], index: number): boolean {
  const [previous, backspace, next] = [burst[index - 1], burst[index], burst[index + 1]];
  if (backspace.code !== "Backspace") return false;
  if (!isHeld(backspace)) return true;
  if (!next || !isSimultaneous(backspace.press, next.press)) return false;
  return isSimultaneous(previous?.press, backspace.press) || isSimultaneous(backspace.release, next.release);
}

function isSimultaneous(firstTime?: number | null, secondTime?: number | null): boolean {
  return Math.abs((secondTime ?? NaN) - (firstTime ?? NaN)) <= MAX_INJECTION_INTERVAL_MS;
}

function isHeld({ press, release }: Keystroke): boolean {
  return release !== null && release - press > MAX_BURST_INTERVAL_MS;
}
