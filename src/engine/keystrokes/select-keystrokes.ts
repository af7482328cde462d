import type { Keystroke } from "./types.js";

/** An input method responds to a key within this time. A later injection responds to a key that was not recorded. */
const MAX_RESPONSE_DELAY_MS = 50;

/**
 * Returns the keystrokes at the ascending `indices`. After omitted keystrokes `follows` is false, so that no latency
 * spans them, unless they were injected in response to the previous keystroke.
 */
export function selectKeystrokes(keystrokes: readonly Keystroke[], indices: readonly number[]): Keystroke[] {
  return indices.map((index, position) => {
    let nextIndex = position === 0 ? index : indices[position - 1] + 1;
    while (nextIndex < index && isInjectedResponse(keystrokes, nextIndex)) nextIndex++;
    return nextIndex === index ? keystrokes[index] : { ...keystrokes[index], follows: false };
  });
}

function isInjectedResponse(keystrokes: readonly Keystroke[], index: number): boolean {
  const { isInjected = false, follows, press } = keystrokes[index];
  return isInjected && follows && press - keystrokes[index - 1].press <= MAX_RESPONSE_DELAY_MS;
}
