import { UNIDENTIFIED } from "../keystrokes/layout.js";
import type { Edit, Keystroke } from "../keystrokes/types.js";
import { isComposing } from "./input-types.js";
import {
  MAX_CANDIDATE_COUNT,
  MAX_EDIT_LAG_MS,
  MAX_EDIT_LEAD_MS,
  MAX_KEYS_PER_CHARACTER,
  MAX_UNIDENTIFIED_EDIT_LAG_MS,
} from "./parameters.js";
import type { IndexedKeystroke, StreamTimeline } from "./stream-timeline.js";
import { foldCodeUnit, isBlank } from "./text-folding.js";

const MAX_ASCII_CODE = 127;

/** Finds the keystroke that typed each character of a typing edit. Keystrokes are consumed in order, once each. */
export class KeyMatcher {
  private readonly keystrokes: readonly IndexedKeystroke[];
  private readonly hasReportedKeys: boolean;
  private cursor = 0;
  private excusableCount: number | undefined;

  constructor({ readKeystrokes, hasReportedKeys }: StreamTimeline) {
    this.keystrokes = readKeystrokes().filter(
      ({ keystroke }) => keystroke.character || keystroke.code === UNIDENTIFIED,
    );
    this.hasReportedKeys = hasReportedKeys;
  }

  /** Returns the keystroke, if there is one, for each UTF-16 code unit of `edit.text`. */
  matchEdit(edit: Edit, nextEdit: Edit | undefined): (IndexedKeystroke | undefined)[] {
    while (this.keystrokes[this.cursor]?.keystroke.press < edit.time - MAX_EDIT_LAG_MS) this.cursor++;
    if (edit.text.length === 1) this.skipIneffectiveKeys(edit, nextEdit);
    const matches: (IndexedKeystroke | undefined)[] = [];
    for (let index = 0; index < edit.text.length; index++) {
      const codeUnit = edit.text.charCodeAt(index);
      matches.push(this.matchByCharacter(edit, codeUnit) ?? this.matchByTime(edit, codeUnit));
    }
    return matches;
  }

  /** True if an input method handled one of the keys near the cursor, shortly before `time`. */
  isInputMethodActive(time: number): boolean {
    return this.keystrokes
      .slice(Math.max(0, this.cursor - MAX_KEYS_PER_CHARACTER), this.cursor + 1)
      .some(({ keystroke }) => isInputMethodKey(keystroke) && Math.abs(time - keystroke.press) <= MAX_EDIT_LAG_MS);
  }

  /** Lets an active input method account for an edit with no keystroke, at most once for each of its keys. */
  tryExcuseMissingKey(time: number): boolean {
    this.excusableCount ??= this.keystrokes.filter(({ keystroke }) => isInputMethodKey(keystroke)).length;
    return this.isInputMethodActive(time) && this.excusableCount-- > 0;
  }

  /** Makes the most recently matched keystroke available again. */
  releaseKeystroke(): void {
    this.cursor--;
  }

  /**
   * Several keystrokes can be waiting for an edit: either a blocked page is applying them late, or the earlier ones
   * typed nothing. This skips to the latest if it fits `edit`, unless an earlier one fits `nextEdit` better.
   */
  private skipIneffectiveKeys(edit: Edit, nextEdit: Edit | undefined): void {
    if (!(this.keystrokes[this.cursor + 1]?.keystroke.press <= edit.time)) return;
    const latest = this.findLatestKeystroke(edit.time);
    const isMatch = (offset: number, { text }: Edit): boolean =>
      offset < this.keystrokes.length && text !== "" && hasCharacter(this.keystrokes[offset], text.charCodeAt(0));
    if (!isMatch(latest, edit)) return;
    const isNextKeyPressed = nextEdit && this.keystrokes[latest + 1]?.keystroke.press <= nextEdit.time;
    if (nextEdit && !(isNextKeyPressed && isMatch(latest + 1, nextEdit))) {
      for (let offset = this.cursor; offset < Math.min(latest, this.cursor + MAX_CANDIDATE_COUNT); offset++) {
        if (isMatch(offset, edit) && isMatch(offset + 1, nextEdit)) return;
      }
    }
    this.cursor = latest;
  }

  /** Binary search from the cursor for the last keystroke pressed by `time`. */
  private findLatestKeystroke(time: number): number {
    let low = this.cursor;
    for (let high = this.keystrokes.length - 1; low < high;) {
      const middle = Math.ceil((low + high) / 2);
      if (this.keystrokes[middle].keystroke.press <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private matchByCharacter({ time }: Edit, codeUnit: number): IndexedKeystroke | undefined {
    // Editors insert white space themselves. Matching it to a later Space would skip the letters before that Space.
    const maxPressTime = time + (isBlank(codeUnit) ? 0 : MAX_EDIT_LEAD_MS);
    return this.consumeKeystroke(maxPressTime, (candidate) => hasCharacter(candidate, codeUnit));
  }

  /** The fallback for input methods, dead keys, touch keyboards and clients that send only `code`. */
  private matchByTime(edit: Edit, codeUnit: number): IndexedKeystroke | undefined {
    const canMatchAnyKey =
      !this.hasReportedKeys || isComposing(edit) || (codeUnit > MAX_ASCII_CODE && !isBlank(codeUnit));
    return this.consumeKeystroke(
      edit.time,
      ({ keystroke }) =>
        keystroke.press >= edit.time - MAX_UNIDENTIFIED_EDIT_LAG_MS && (canMatchAnyKey || isInputMethodKey(keystroke)),
    );
  }

  /** Moves the cursor past the first keystroke that satisfies `isMatch`, and returns it. */
  private consumeKeystroke(
    maxPressTime: number,
    isMatch: (candidate: IndexedKeystroke) => boolean,
  ): IndexedKeystroke | undefined {
    const end = Math.min(this.keystrokes.length, this.cursor + MAX_CANDIDATE_COUNT);
    for (let next = this.cursor; next < end && this.keystrokes[next].keystroke.press <= maxPressTime; next++) {
      if (!isMatch(this.keystrokes[next])) continue;
      this.cursor = next + 1;
      return this.keystrokes[next];
    }
    return undefined;
  }
}

/** True if the keystroke doesn't show what it typed, because an input method or a touch keyboard handled it. */
export function isInputMethodKey({ code, character, isComposed }: Keystroke): boolean {
  return character === null ? code === UNIDENTIFIED : isComposed === true;
}

function hasCharacter({ keystroke: { character } }: IndexedKeystroke, codeUnit: number): boolean {
  return !!character && foldCodeUnit(character.charCodeAt(0)) === foldCodeUnit(codeUnit);
}
