import type { Keystroke } from "../keystrokes/types.js";
import { isKeystrokeIndex, type SourceId } from "./source-table.js";
import type { SourcedText } from "./sourced-text.js";
import { isBlank } from "./text-folding.js";

/** Control, AltGr, Shift and a dead key. */
const MAX_MODIFIER_COUNT = 4;
const UNSHIFTED_CHARACTER_PATTERN = /^[\p{Ll}\s]/u;

/** Relates the keystrokes that typed no visible character of their own to the characters that they belong to. */
export class KeystrokeLinks {
  /** By the source of a visible character: the keystroke that typed the blank on that side of it. */
  readonly blankBefore = new Map<SourceId, number>();
  readonly blankAfter = new Map<SourceId, number>();
  private readonly hasTypedBlank: Uint8Array;
  /** By keystroke: the earlier keystroke with which an input method converted it to one character. */
  private readonly convertedWith = new Map<number, number>();

  constructor(private readonly keystrokes: readonly Keystroke[]) {
    this.hasTypedBlank = new Uint8Array(keystrokes.length);
  }

  markBlank(keystrokeIndex: number): void {
    this.hasTypedBlank[keystrokeIndex] = 1;
  }

  linkConvertedKey(keystrokeIndex: number, firstKeystrokeIndex: number): void {
    this.convertedWith.set(keystrokeIndex, firstKeystrokeIndex);
  }

  /** Records which typed blanks are next to which visible characters, since matching ignores blanks. */
  linkBlanks({ text, sourceIds }: SourcedText): void {
    for (let index = 0; index < text.length; index++) {
      const id = sourceIds[index];
      if (!isKeystrokeIndex(id) || !this.hasTypedBlank[id] || !isBlank(text.charCodeAt(index))) continue;
      if (index > 0 && !isBlank(text.charCodeAt(index - 1))) this.blankAfter.set(sourceIds[index - 1], id);
      if (index + 1 < text.length && !isBlank(text.charCodeAt(index + 1)))
        this.blankBefore.set(sourceIds[index + 1], id);
    }
  }

  /** Sets `mask` for the input-method keys, modifiers and dead keys that served a keystroke that is set in it. */
  markServingKeys(mask: Uint8Array): void {
    for (let index = 0; index < mask.length; index++) {
      if (mask[index] === 0 && this.convertedWith.size > 0) mask[index] = mask[this.convertedWith.get(index) ?? index];
      if (mask[index] === 1) this.markModifiers(mask, index);
    }
  }

  private markModifiers(mask: Uint8Array, servedIndex: number): void {
    const { keystrokes } = this;
    for (let index = servedIndex - 1; index >= Math.max(0, servedIndex - MAX_MODIFIER_COUNT); index--) {
      const [modifier, next] = [keystrokes[index], keystrokes[index + 1]];
      if (modifier.role !== "SKIPPED" || !next.follows) return;
      // Of several presses of one key, only the last had an effect.
      if (keystrokes.slice(index + 1, servedIndex).some(({ code }) => code === modifier.code)) return;
      if (modifier.code.startsWith("Shift") && !isShifted(next, modifier)) return;
      mask[index] = 1;
    }
  }
}

/** A Shift that was already released, or whose release is unknown, is judged by the character. */
function isShifted({ press, character }: Keystroke, shift: Keystroke): boolean {
  return (shift.release ?? -Infinity) >= press || !UNSHIFTED_CHARACTER_PATTERN.test(character ?? "");
}
