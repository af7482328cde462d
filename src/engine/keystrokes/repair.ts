import { resolveCharacters } from "./characters.js";
import { detectClockStep } from "./clock-step.js";
import { markComposedKeys } from "./composed-keys.js";
import { mergeDeadKeys } from "./dead-keys.js";
import { markInjectedKeys } from "./injected-keys.js";
import { pairPresses } from "./pairing.js";
import { countIrregularPresses, createEmptyQualityReport } from "./quality-report.js";
import { type Run, splitIntoRuns } from "./runs.js";
import { restoreSwallowedKeys } from "./swallowed-keys.js";
import type { Keystroke, QualityReport, Stream, Typing } from "./types.js";

/** Converts a session's raw key events to keystrokes, with a report of the irregularities that were repaired. */
export function repair(streams: readonly Stream[]): Typing {
  const quality = createEmptyQualityReport();
  const keystrokesByStream = streams.map((stream, index) =>
    concatenateKeystrokes(splitIntoRuns(stream).map((run) => repairRun(run, index, quality))),
  );
  quality.clockStep = findCoarsestStep(keystrokesByStream.map((keystrokes) => detectClockStep(keystrokes)));
  return { keystrokes: concatenateKeystrokes(keystrokesByStream), quality };
}

function repairRun(run: Run, streamIndex: number, quality: QualityReport): Keystroke[] {
  const { presses, strayUps } = pairPresses(run, quality);
  countIrregularPresses(presses, quality);
  const keystrokes = resolveCharacters(presses, streamIndex, quality);
  mergeDeadKeys(presses, keystrokes, quality);
  markInjectedKeys(keystrokes);
  markComposedKeys(presses, keystrokes, run.edits);
  return restoreSwallowedKeys(keystrokes, strayUps);
}

function findCoarsestStep(steps: readonly (number | null)[]): number | null {
  return steps.reduce((largest, step) => ((step ?? 0) > (largest ?? 0) ? step : largest), null);
}

/** Avoids the slow `flat` in the common case of a single part. */
function concatenateKeystrokes(parts: Keystroke[][]): Keystroke[] {
  return parts.length === 1 ? parts[0] : parts.flat();
}
