import type { Enum } from "../api/graphql.js";

export interface ReplayStep {
  time: number;
  position: number;
  removed: number;
  text: string;
  origin: Enum<"Origin">;
  keystroke: number | null;
  survives: boolean;
}

export interface TimelinePoint {
  /** Milliseconds since the first step, with each pause capped at `MAX_PAUSE_MS`. */
  time: number;
  /** The text's length in UTF-16 code units. */
  length: number;
}

/** The same cap as in the server's `activeMs`. Without it, an overnight break would fill the whole time axis. */
const MAX_PAUSE_MS = 60_000;

/** Returns `steps.length + 1` points: one for the empty text, then one after each step. */
export function buildTimeline(steps: readonly ReplayStep[]): TimelinePoint[] {
  const points = [{ time: 0, length: 0 }];
  steps.forEach((step, index) => {
    const pauseMs = Math.max(0, step.time - (steps[index - 1] ?? step).time);
    const { time, length } = points[index];
    points.push({ time: time + Math.min(pauseMs, MAX_PAUSE_MS), length: length + step.text.length - step.removed });
  });
  return points;
}

/** Reconstructs the text at any step. It applies or undoes steps from its last position, so playback is incremental. */
export class ReplayBuffer {
  private text = "";
  /** The text that each applied step removed, for undoing it. */
  private readonly removedTexts: string[] = [];

  constructor(private readonly steps: readonly ReplayStep[]) {}

  getTextAfter(stepCount: number): string {
    while (this.removedTexts.length < stepCount) {
      const { position, removed, text } = this.steps[this.removedTexts.length];
      this.removedTexts.push(this.replaceRange(position, removed, text));
    }
    while (this.removedTexts.length > stepCount) {
      const { position, text } = this.steps[this.removedTexts.length - 1];
      this.replaceRange(position, text.length, this.removedTexts.pop() ?? "");
    }
    return this.text;
  }

  private replaceRange(position: number, length: number, text: string): string {
    const removed = this.text.slice(position, position + length);
    this.text = this.text.slice(0, position) + text + this.text.slice(position + length);
    return removed;
  }
}
