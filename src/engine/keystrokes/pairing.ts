import { findModifier, isKeyless, isProcessedKey, isSameKey, resolvePhysicalKey } from "./key-identity.js";
import { UNIDENTIFIED } from "./layout.js";
import { MAX_BURST_INTERVAL_MS } from "./parameters.js";
import type { Run } from "./runs.js";
import type { RetimedEvent } from "./stale-downs.js";
import type { KeyEvent, Modifier, QualityReport } from "./types.js";

/** The longest auto-repeat delay on Windows is 1,000 ms. The other 100 ms allow for a coarse clock. */
export const MAX_REPEAT_DELAY_MS = 1100;

/** Beyond this count, the oldest held key is assumed to have lost its keyup. The bound keeps pairing linear in time. */
const MAX_HELD_KEY_COUNT = 32;

/** A keydown and its keyup, if one was recorded. */
export interface Press {
  down: RetimedEvent;
  up: KeyEvent | null;
  code: string;
  modifier: Modifier | undefined;
  /** True for an auto-repeat keydown, which does not become a keystroke. */
  isRepeat: boolean;
  /** The number of auto-repeat keydowns that were merged into this press. */
  repeatCount: number;
  /** True if a keydown of this press went through an input method. */
  isProcessed: boolean;
  /** True if it had a second keydown. */
  isDoubled: boolean;
  /** The number of letters since the previous press that had a keyup but no keydown. */
  missedLetterCount: number;
}

/** A keydown (`second`) of a key that was already held (`first`). A later keyup may change how the two are paired. */
interface DuplicateDown {
  first: Press;
  second: Press;
  /** False after a third keydown, which only auto-repeat produces. */
  isOnlyDuplicate: boolean;
}

/** Pairs each keydown with its keyup, and merges auto-repeats into the first keydown. */
export function pairPresses(
  { events, focusLosses }: Run,
  quality: QualityReport,
): { presses: Press[]; strayUps: KeyEvent[] } {
  const keyboard = new KeyboardState(quality);
  let focusLossIndex = 0;
  for (const event of events) {
    for (; focusLossIndex < focusLosses.length && focusLosses[focusLossIndex] < event.time; focusLossIndex++) {
      keyboard.handleFocusLoss();
    }
    if (isKeyless(event)) quality.keylessEvents++;
    else if (event.type === "DOWN") keyboard.handleKeyDown(event);
    else keyboard.handleKeyUp(event);
  }
  const presses = mergeRepeats(keyboard.presses);
  quality.repeats += keyboard.presses.length - presses.length;
  quality.strayReleases += keyboard.strayUps.length;
  return { presses, strayUps: keyboard.strayUps };
}

/** Only the most recently pressed key auto-repeats, so a repeat of any other key is dropped without being counted. */
function mergeRepeats(presses: readonly Press[]): Press[] {
  const merged: Press[] = [];
  for (const press of presses) {
    if (!press.isRepeat) merged.push(press);
    else if (merged.at(-1)?.code === press.code) merged[merged.length - 1].repeatCount++;
  }
  return merged;
}

/** True if `down`, whose physical key is `code`, reports `press` a second time. */
function isDoubledDown(press: Press, down: KeyEvent, code: string): boolean {
  if (down.time - press.down.time > MAX_BURST_INTERVAL_MS || press.isRepeat || down.repeat) return false;
  if (press.code === UNIDENTIFIED) return press.isProcessed && press.up === null;
  if (press.code !== code) return false;
  // An input method may send a keyup of its own before it forwards the key.
  if (press.up) return isProcessedKey(press.down);
  return press.isProcessed || isProcessedKey(down) || down.repeat === false;
}

class KeyboardState {
  readonly presses: Press[] = [];
  /** The keyups that have no keydown, in order. */
  readonly strayUps: KeyEvent[] = [];
  private heldPresses: Press[] = [];
  /** The latest keydown, while its key can still auto-repeat. */
  private repeatableDown: KeyEvent | undefined;
  private duplicateDown: DuplicateDown | undefined;
  private latestUp: KeyEvent | undefined;
  private missedLetterCount = 0;

  constructor(private readonly quality: QualityReport) {}

  handleKeyDown(down: KeyEvent): void {
    const code = resolvePhysicalKey(down);
    if (this.tryMergeDoubledDown(down, code)) return;
    const press: Press = {
      down,
      up: null,
      code,
      modifier: findModifier(down, code),
      isRepeat: false,
      repeatCount: 0,
      isProcessed: isProcessedKey(down),
      isDoubled: false,
      missedLetterCount: this.missedLetterCount,
    };
    this.missedLetterCount = 0;
    const heldPress = this.findHeldKey(down);
    press.isRepeat = down.repeat ?? (heldPress !== undefined && code !== UNIDENTIFIED && this.isLikelyRepeat(down));
    this.presses.push(press);
    this.repeatableDown = down;
    if (heldPress && !down.repeat) {
      this.duplicateDown = {
        first: heldPress,
        second: press,
        isOnlyDuplicate: this.duplicateDown?.first !== heldPress,
      };
    }
    if (press.isRepeat) return;

    if (heldPress) this.removeHeldKey(heldPress);
    if (down.modifiers && !press.modifier) this.removeInactiveModifiers(down.modifiers);
    if (!this.tryPairWithEarlyUp(press)) this.addHeldKey(press);
  }

  handleKeyUp(up: KeyEvent): void {
    const previousUp = this.latestUp;
    this.latestUp = up;
    if (this.tryPairWithFirstDown(up)) return;
    const press = this.findHeldKey(up);
    if (press) {
      press.up = up;
      this.removeHeldKey(press);
      // macOS sends no keyup for a key pressed while Cmd is held, so that key's next keydown is a new press.
      if (press.modifier === "META") this.repeatableDown = undefined;
    } else if (!this.tryPairWithSecondDown(up)) {
      this.strayUps.push(up);
      const isDoubled = previousUp && up.time - previousUp.time <= MAX_BURST_INTERVAL_MS;
      if (!isDoubled && resolvePhysicalKey(up).startsWith("Key")) this.missedLetterCount++;
    }
  }

  /** The recorder gets no keyup for keys that are held when the field loses focus. */
  handleFocusLoss(): void {
    this.heldPresses = [];
    this.duplicateDown = undefined;
  }

  /** Returns true if `down` was merged into an earlier press, which keeps its time and gains the key's identity. */
  private tryMergeDoubledDown(down: KeyEvent, code: string): boolean {
    const latest = this.presses.at(-1);
    // In a rollover, another key may go down between the two keydowns.
    const press =
      latest && isDoubledDown(latest, down, code)
        ? latest
        : this.heldPresses.find(
            (held) => held.isProcessed && !held.isDoubled && held.code === code && isDoubledDown(held, down, code),
          );
    if (!press) return false;
    if (press.up) {
      press.up = null;
      this.addHeldKey(press);
      this.quality.strayReleases++;
    }
    press.isDoubled = true;
    if (isProcessedKey(down)) press.isProcessed = true;
    if (!isProcessedKey(down) || press.code === UNIDENTIFIED) {
      press.down = { ...down, time: press.down.time };
      press.code = code;
      press.modifier = findModifier(down, code);
    }
    this.repeatableDown = press.down;
    this.quality.doubledDowns++;
    return true;
  }

  /** Only the most recently pressed key auto-repeats, and it does so within `MAX_REPEAT_DELAY_MS`. */
  private isLikelyRepeat(down: KeyEvent): boolean {
    const latest = this.repeatableDown;
    return latest !== undefined && down.time - latest.time <= MAX_REPEAT_DELAY_MS && isSameKey(latest, down);
  }

  /** A held modifier that a later event doesn't list has lost its keyup, unless AltGr is masking Control and Alt. */
  private removeInactiveModifiers(activeModifiers: readonly Modifier[]): void {
    if (activeModifiers.includes("ALT_GRAPH")) return;
    this.heldPresses = this.heldPresses.filter(
      ({ modifier }) =>
        !modifier || modifier === "CAPS_LOCK" || modifier === "ALT_GRAPH" || activeModifiers.includes(modifier),
    );
  }

  /** Handles a zero hold whose keyup was sorted just before its keydown. Returns true if `press` was paired. */
  private tryPairWithEarlyUp(press: Press): boolean {
    const up = this.strayUps.at(-1);
    if (up?.time !== press.down.time || !isSameKey(up, press.down)) return false;
    press.up = up;
    this.strayUps.pop();
    return true;
  }

  /** Handles a keyup sorted after its key's next keydown, which has the same time. Returns true if `up` was paired. */
  private tryPairWithFirstDown(up: KeyEvent): boolean {
    if (!this.duplicateDown?.isOnlyDuplicate) return false;
    const { first, second } = this.duplicateDown;
    if (up.time !== second.down.time || first.up || second.up || !isSameKey(first.down, up)) return false;
    // A client that sends `repeat` also preserves the order of ties, so the first keyup was lost and this
    // is a zero hold.
    if (second.down.repeat === false || up.time - first.down.time > MAX_REPEAT_DELAY_MS) return false;
    first.up = up;
    if (second.isRepeat) this.heldPresses = this.heldPresses.map((press) => (press === first ? second : press));
    second.isRepeat = false;
    this.duplicateDown = undefined;
    return true;
  }

  /**
   * Treats down, down, up, up as two keystrokes: two keys can share a name, as the Shift keys do without `code`.
   * Returns true if `up` was paired.
   */
  private tryPairWithSecondDown(up: KeyEvent): boolean {
    if (!this.duplicateDown) return false;
    const { first, second } = this.duplicateDown;
    const firstUp = first.up ?? second.up;
    if (!firstUp || up.time - firstUp.time > MAX_REPEAT_DELAY_MS || !isSameKey(second.down, up)) return false;
    if (!second.isRepeat && second.down.time - first.down.time > MAX_REPEAT_DELAY_MS) return false;
    // A key that was injected while the same physical key was held has the earlier keyup.
    const isNested = !second.isRepeat && firstUp.time - first.down.time <= MAX_BURST_INTERVAL_MS;
    [first.up, second.up] = isNested ? [up, firstUp] : [firstUp, up];
    second.isRepeat = false;
    this.duplicateDown = undefined;
    return true;
  }

  private findHeldKey(event: KeyEvent): Press | undefined {
    return this.heldPresses.findLast((press) => isSameKey(press.down, event));
  }

  private addHeldKey(press: Press): void {
    if (this.heldPresses.push(press) > MAX_HELD_KEY_COUNT) this.heldPresses.shift();
  }

  private removeHeldKey(press: Press): void {
    if (this.heldPresses[this.heldPresses.length - 1] === press) this.heldPresses.pop();
    else this.heldPresses.splice(this.heldPresses.indexOf(press), 1);
  }
}
