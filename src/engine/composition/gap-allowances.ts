import { maskMarkup } from "./markup.js";
import type { UntypedOrigin } from "./source-table.js";
import { foldText } from "./text-folding.js";
import { createTextPool, matchQuotations } from "./text-matching.js";
import type { ExcusedGap } from "./types.js";

/** Lets up to `length` code units of unexplained text have `origin`. */
interface Allowance {
  origin: UntypedOrigin;
  length: number;
  priorText?: string;
}

/** A visible character that no recorded event explains. */
export interface UnexplainedCharacter {
  /** Its folded form. */
  key: number;
  /** 2 if a blank follows it, since the lengths of allowances include blanks. Otherwise 1. */
  length: number;
  origin: UntypedOrigin;
}

/** Tracks how much text went unrecorded and why, until an `initialText` or the final text reveals that text. */
export class GapAllowances {
  private allowances: Allowance[] = [];
  /** The allowance of the excused gap that the current edits follow, in the same stream with no batch missing. */
  private currentGap: Allowance | undefined;

  /** An excused gap is unbounded until an edit shows how much is missing. Null begins a part with no excuse. */
  beginPart(gap: ExcusedGap | null): void {
    this.currentGap = gap ? { origin: gap.cause, length: Infinity, priorText: gap.priorText } : undefined;
    if (this.currentGap) this.allowances.push(this.currentGap);
  }

  /** Records an edit that reached the end of the draft, or `length` beyond it. Returns the missing text's origin. */
  addMissingLength(length: number): UntypedOrigin {
    const gap = this.currentGap;
    if (gap) gap.length = (gap.length === Infinity ? 0 : gap.length) + length;
    if (gap || length === 0) return gap?.origin ?? "UNRECORDED";
    const latest = this.allowances.at(-1);
    if (latest?.length === Infinity) return latest.origin;
    this.addAllowance("UNRECORDED", length);
    return "UNRECORDED";
  }

  addAllowance(origin: UntypedOrigin, length: number): void {
    this.allowances.push({ origin, length });
  }

  /** Sets the origin of as many `characters` of `text` as each allowance covers, and discards all allowances. */
  assignOrigins(characters: readonly UnexplainedCharacter[], text: string): void {
    const bounded = this.allowances.filter(({ length }) => length < Infinity);
    const unbounded = this.allowances.filter(({ length }) => length === Infinity);
    // A stack, with the first character on top.
    const unassigned = characters.toReversed();
    for (const { origin, length, priorText } of bounded.concat(unbounded)) {
      if (unassigned.length === 0) break;
      const prior = priorText && length > 0 ? extractPriorText(unassigned, maskMarkup(priorText, text)) : [];
      for (let remainingLength = length; remainingLength > 0 && unassigned.length > 0;) {
        const character = unassigned[unassigned.length - 1];
        character.origin = origin;
        remainingLength -= character.length;
        unassigned.pop();
      }
      for (const character of prior) unassigned.push(character);
    }
    this.allowances = [];
    this.currentGap = undefined;
  }
}

/** Removes the characters that remain of `priorText` from the stack `unassigned`, and returns them as a stack. */
function extractPriorText(unassigned: UnexplainedCharacter[], priorText: string): UnexplainedCharacter[] {
  const characters = unassigned.splice(0).reverse();
  const keys = characters.map(({ key }) => key);
  const matches = matchQuotations(
    keys,
    createTextPool(foldText(priorText), () => 0),
  );
  const prior: UnexplainedCharacter[] = [];
  for (let index = characters.length - 1; index >= 0; index--) {
    (matches[index] === undefined ? unassigned : prior).push(characters[index]);
  }
  return prior;
}
