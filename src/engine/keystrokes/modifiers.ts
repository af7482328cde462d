import { MAX_REPEAT_DELAY_MS, type Press } from "./pairing.js";
import type { Modifier } from "./types.js";

const NO_MODIFIERS: readonly Modifier[] = [];

/** If Control, Alt or Meta appears to be held longer, its keyup belongs to a later press made in another window. */
const MAX_SHORTCUT_HOLD_MS = 10_000;

/** Infers the active modifiers from the presses, for clients that don't send `KeyEvent.modifiers`. */
export class ModifierTracker {
  /** Keyed by modifier and side of the keyboard. */
  private readonly activePresses = new Map<string, Press>();
  private isCapsLockOn = false;

  pressModifier(press: Press): void {
    if (press.modifier === "CAPS_LOCK") this.isCapsLockOn = !this.isCapsLockOn;
    else this.activePresses.set(`${press.modifier} ${press.code.endsWith("Right")}`, press);
  }

  /** Records the press of a non-modifier key and returns its modifiers. The event's own list takes precedence. */
  pressKey(press: Press): readonly Modifier[] {
    if (this.activePresses.size === 0 && !this.isCapsLockOn) return press.down.modifiers ?? NO_MODIFIERS;
    const modifiers: Modifier[] = this.isCapsLockOn ? ["CAPS_LOCK"] : [];
    for (const [name, modifierPress] of this.activePresses) {
      if (modifierPress.modifier && isModifiedBy(press, modifierPress)) modifiers.push(modifierPress.modifier);
      if (!isStillDown(modifierPress, press)) this.activePresses.delete(name);
    }
    return press.down.modifiers ?? modifiers;
  }
}

function getReleaseTime({ modifier, down, up }: Press): number | null {
  return up && (modifier === "SHIFT" || up.time - down.time <= MAX_SHORTCUT_HOLD_MS) ? up.time : null;
}

function isStillDown(modifierPress: Press, keyPress: Press): boolean {
  return (getReleaseTime(modifierPress) ?? -Infinity) > keyPress.down.time;
}

/**
 * A modifier with an unknown hold time applies to the next key at most. If Control, Alt or Meta has no keyup, it
 * applies only to a key that has none either, as happens when the shortcut moves the focus away.
 */
function isModifiedBy(keyPress: Press, modifierPress: Press): boolean {
  const releaseTime = getReleaseTime(modifierPress);
  if (releaseTime !== null && releaseTime > modifierPress.down.time) return releaseTime >= keyPress.down.time;
  if (modifierPress.modifier === "SHIFT") return true;
  const delayMs = keyPress.down.time - modifierPress.down.time;
  return delayMs <= MAX_REPEAT_DELAY_MS && (releaseTime !== null || keyPress.up === null);
}
