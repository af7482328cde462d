import { InputError } from "../input-error.js";

/** Whether "0" or "1" means key-down varies between files. */
export type Direction = "DOWN" | "UP" | "0" | "1";

const KEY_DOWN_PATTERN = /^(?:kd|d|p|(?:key)?(?:down|press|pressed))$/;
const KEY_UP_PATTERN = /^(?:ku|u|r|(?:key)?(?:up|release|released))$/;

/** Below 1, because logging may start while a key is held, which makes that key's first event a key-up. */
const MIN_MAJORITY_FRACTION = 0.75;

export function parseDirection(cell: string): Direction | undefined {
  const text = cell.toLowerCase().replace(/[\s_-]|[.,]0+\s*$/g, "");
  if (text === "0" || text === "1") return text;
  if (KEY_DOWN_PATTERN.test(text)) return "DOWN";
  return KEY_UP_PATTERN.test(text) ? "UP" : undefined;
}

/** Returns the digit that means key-down: the one that most keys have as their first event. */
export function detectDownDigit(path: string, firstDirections: readonly Direction[]): Direction {
  const digits = firstDirections.filter((direction) => direction === "0" || direction === "1");
  const downDigit = (["0", "1"] as const).find(
    (digit) => digits.filter((first) => first === digit).length >= digits.length * MIN_MAJORITY_FRACTION,
  );
  if (downDigit) return downDigit;
  throw new InputError(path, null, "it is unclear whether 0 or 1 means down. Write down and up instead.");
}
