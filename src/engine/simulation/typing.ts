import { findUsKey, getCodeForKey } from "../keystrokes/layout.js";
import type { BatchContent, Edit, KeyEvent } from "../keystrokes/types.js";
import type { Random } from "../math/random.js";
import { computeMedianHold, computeMedianLatency, deriveRandom, type Typist } from "./typist.js";

export interface TypingOptions {
  /** Identifies the sitting: it determines the noise, the typos and a small change in speed. */
  seed: number;
  /** The time in ms before which nothing is typed. */
  start?: number;
}

/** The standard deviation of the log speed between sittings. */
const SITTING_LOG_SCALE = 0.04;
/** The median pauses before a word, and before correcting a typo. */
const WORD_PAUSE_MS = 900;
const TYPO_PAUSE_MS = 250;
/** The minimum time from a key event to a press that must follow it. */
const MIN_EVENT_GAP_MS = 12;

/** The events and edits that a browser would record if `typist` typed `text` into an empty field. */
export function simulateTyping(typist: Typist, text: string, { seed, start = 0 }: TypingOptions): BatchContent {
  const random = deriveRandom(typist.seed, `sitting ${seed}`);
  const simulator = new TypingSimulator(typist, random, start);
  const characters = [...text];
  characters.forEach((character, index) => {
    if (characters[index - 1] === " " && random.drawUniform() < typist.pauseRate) simulator.pause(WORD_PAUSE_MS);
    // The most common typo is anticipation: the next letter is typed too early.
    const next = characters[index + 1] ?? "";
    if (/^\p{Ll}{2}$/u.test(character + next) && random.drawUniform() < typist.typoRate) simulator.typeAndDelete(next);
    simulator.typeCharacter(character);
  });
  return simulator.toBatchContent();
}

interface SimulatedKeystroke {
  code: string;
  /** Its `key` while Shift is up, and while it is down. */
  plain: string;
  shifted: string;
  press: number;
  release: number;
}

class TypingSimulator {
  private readonly keystrokes: SimulatedKeystroke[] = [];
  private readonly edits: Edit[] = [];
  private readonly latestByCode = new Map<string, SimulatedKeystroke>();
  private readonly medianCache = new Map<string, number>();
  private readonly latencyFactor: number;
  private readonly holdFactor: number;
  private caret = 0;

  constructor(
    private readonly typist: Typist,
    private readonly random: Random,
    private now: number,
  ) {
    this.latencyFactor = this.drawLogNormal(1, SITTING_LOG_SCALE);
    this.holdFactor = this.drawLogNormal(1, SITTING_LOG_SCALE);
  }

  typeCharacter(character: string): void {
    const key = character === "\n" ? "Enter" : character;
    const code = getCodeForKey(key);
    const layout = findUsKey(code);
    const isOnLayout = layout && (layout.plain === key || layout.shifted === key);
    const plain = isOnLayout ? layout.plain : key.toLowerCase();
    const shift = key === plain ? undefined : this.pressKey(this.typist.shiftKey, "Shift", "Shift");
    const { press } = this.pressKey(code, plain, isOnLayout ? layout.shifted : shift ? key : key.toUpperCase(), shift);
    const inputType = key === "Enter" ? "insertLineBreak" : "insertText";
    this.edits.push({ time: press, inputType, position: this.caret, text: character, removed: 0 });
    this.caret += character.length;
  }

  typeAndDelete(character: string): void {
    this.typeCharacter(character);
    this.pause(TYPO_PAUSE_MS);
    const { press } = this.pressKey("Backspace", "Backspace", "Backspace");
    const removed = character.length;
    this.caret -= removed;
    this.edits.push({ time: press, inputType: "deleteContentBackward", position: this.caret, text: "", removed });
  }

  pause(medianMs: number): void {
    this.now += this.drawLogNormal(medianMs, 0.6);
  }

  toBatchContent(): BatchContent {
    const transitions = this.keystrokes.flatMap((keystroke) => [
      { type: "DOWN" as const, time: keystroke.press, keystroke },
      { type: "UP" as const, time: keystroke.release, keystroke },
    ]);
    let isShifted = false;
    const events = transitions
      .sort((a, b) => a.time - b.time)
      .map(({ type, time, keystroke: { code, plain, shifted } }): KeyEvent => {
        if (code === this.typist.shiftKey) isShifted = type === "DOWN";
        const key = isShifted ? shifted : plain;
        const keyCode = findUsKey(code)?.keyCode ?? 0;
        return { type, time, code, key, keyCode, repeat: false, modifiers: isShifted ? ["SHIFT"] : [] };
      });
    return { events, edits: this.edits, focusLosses: [] };
  }

  /**
   * Presses the key `code` after its previous release. Extends `shift` over the press, or else waits until Shift
   * is up.
   */
  private pressKey(code: string, plain: string, shifted: string, shift?: SimulatedKeystroke): SimulatedKeystroke {
    const { typist } = this;
    const previousCode = this.keystrokes.at(-1)?.code ?? "";
    const latency = this.getCachedMedian(
      `${previousCode} ${code}`,
      () => computeMedianLatency(typist, previousCode, code) * this.latencyFactor,
    );
    const hold = this.getCachedMedian(code, () => computeMedianHold(typist, code) * this.holdFactor);
    const earliest = Math.max(
      this.now,
      this.getLatestReleaseTime(code),
      shift ? this.now : this.getLatestReleaseTime(typist.shiftKey),
    );
    const press = roundToClockStep(
      Math.max(this.now + this.drawLogNormal(latency, typist.latencyNoise), earliest + MIN_EVENT_GAP_MS),
    );
    const keystroke = {
      code,
      plain,
      shifted,
      press,
      release: roundToClockStep(press + this.drawLogNormal(hold, typist.holdNoise)),
    };
    if (shift) shift.release = roundToClockStep(press + this.drawLogNormal(hold * 0.7, 0.4));
    this.keystrokes.push(keystroke);
    this.latestByCode.set(code, keystroke);
    this.now = press;
    return keystroke;
  }

  private getLatestReleaseTime(code: string): number {
    return this.latestByCode.get(code)?.release ?? this.now;
  }

  /** Computing a median takes several hashes, and a text repeats the same keys and digraphs. */
  private getCachedMedian(name: string, computeMedian: () => number): number {
    const value = this.medianCache.get(name) ?? computeMedian();
    this.medianCache.set(name, value);
    return value;
  }

  private drawLogNormal(median: number, logScale: number): number {
    return median * Math.exp(logScale * this.random.drawNormal());
  }
}

/** Chromium's clock has a resolution of 0.1 ms. */
function roundToClockStep(time: number): number {
  return Math.round(time * 10) / 10;
}
