// Groups a replay's steps by the highlight that their text has in the submitted work.
import { type HighlightRun, type KeystrokeRanges, selectHighlight } from "./highlights.js";
import type { ReplayStep } from "./replay.js";

/** Deleted typing with fewer characters is a correction, and stays within the run around it. */
const MIN_DELETED_CHARACTER_COUNT = 20;

/** `from` and `to` are step indices. */
export interface TimelineRun extends HighlightRun {
  /** True if the run's text is not in the submitted work. Such typing was not scored, so it has no verdict. */
  isDeleted: boolean;
  insertedLength: number;
}

/** An input method rewrites its whole word at each key, so only the growth is new text. */
function getInsertedLength({ origin, text, removed }: ReplayStep): number {
  return origin === "TYPED" || origin === "COMPOSED" ? Math.max(1, text.length - removed) : text.length;
}

function appendRun(runs: TimelineRun[], run: TimelineRun): void {
  const lastRun = runs.at(-1);
  if (lastRun?.highlight !== run.highlight || lastRun.isDeleted !== run.isDeleted) return void runs.push(run);
  lastRun.to = run.to;
  lastRun.insertedLength += run.insertedLength;
}

/** The runs partition `steps`, of which the first inserts text. A step that only removes extends the run before it. */
export function buildTimelineRuns(steps: readonly ReplayStep[], ranges?: KeystrokeRanges): TimelineRun[] {
  const stepRuns: TimelineRun[] = [];
  steps.forEach((step, index) => {
    const lastRun = stepRuns.at(-1);
    if (lastRun && step.text === "") return void lastRun.to++;
    appendRun(stepRuns, {
      from: index,
      to: index + 1,
      highlight: step.survives ? selectHighlight(step, ranges) : step.origin,
      isDeleted: !step.survives,
      insertedLength: getInsertedLength(step),
    });
  });

  const runs: TimelineRun[] = [];
  for (const run of stepRuns) {
    const lastRun = runs.at(-1);
    if (lastRun && run.isDeleted && run.insertedLength < MIN_DELETED_CHARACTER_COUNT) lastRun.to = run.to;
    else appendRun(runs, run);
  }
  return runs;
}
