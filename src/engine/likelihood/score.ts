import { computeHabitLogRatio, type KeyChoice } from "./habits.js";
import { MAX_LOCAL_WINDOW_KEYSTROKE_COUNT, MAX_WINDOW_KEYSTROKE_COUNT } from "./parameters.js";
import type { Probe } from "./probe.js";
import { POPULATION_PROFILE, type Profile } from "./profile.js";
import { splitRange } from "./sittings.js";
import { mapTimings, type PerTiming, TIMINGS } from "./types.js";
import { computeLogLikelihood, createTimingWindow, type TimingWindow } from "./window-likelihood.js";

/** A range of a probe's keystrokes that is scored independently of the rest. */
interface ProbeWindow {
  timings: PerTiming<TimingWindow>;
  keyChoices: KeyChoice[];
}

/** The part of `computeKeystrokeLogRatios` that doesn't depend on the profile. */
interface LocalBackground {
  windows: ProbeWindow[];
  /** Each keystroke's log-likelihood under the background model. */
  contributions: Float64Array;
}

/** Shared by all claims on a probe, and freed with it. */
const localBackgrounds = new WeakMap<Probe, LocalBackground>();

/**
 * For each profile, the mean log-likelihood ratio per keystroke of `probe` under that profile and under the background
 * model, `POPULATION_PROFILE`. Higher means more similar. The ratio is not calibrated.
 */
export function scoreProfiles(probe: Probe, profiles: readonly Profile[]): Float64Array {
  const windows = splitIntoWindows(probe, MAX_WINDOW_KEYSTROKE_COUNT);
  const backgroundLogLikelihood = sumLogLikelihoods(windows, POPULATION_PROFILE);
  return Float64Array.from(
    profiles,
    (profile) => (sumLogLikelihoods(windows, profile) - backgroundLogLikelihood) / (probe.keystrokeCount || 1),
  );
}

/**
 * Each keystroke's log-likelihood ratio under `profile` and under the background model, from its hold, its latency and
 * its choice of key. The windows are shorter than those of `scoreProfiles`, so the ratios don't sum to that score.
 */
export function computeKeystrokeLogRatios(probe: Probe, profile: Profile): Float64Array {
  const { windows, contributions: backgroundContributions } = getLocalBackground(probe);
  const profileContributions = new Float64Array(probe.keystrokeCount);
  sumLogLikelihoods(windows, profile, profileContributions);
  return profileContributions.map((contribution, index) => contribution - backgroundContributions[index]);
}

function getLocalBackground(probe: Probe): LocalBackground {
  let background = localBackgrounds.get(probe);
  if (!background) {
    const windows = splitIntoWindows(probe, MAX_LOCAL_WINDOW_KEYSTROKE_COUNT);
    background = { windows, contributions: new Float64Array(probe.keystrokeCount) };
    sumLogLikelihoods(windows, POPULATION_PROFILE, background.contributions);
    localBackgrounds.set(probe, background);
  }
  return background;
}

function splitIntoWindows({ sequence, timings, keyChoices }: Probe, maxKeystrokeCount: number): ProbeWindow[] {
  return sequence.sittings
    .flatMap((sitting) => splitRange(sitting, maxKeystrokeCount))
    .map((range) => ({
      timings: mapTimings((timing) => createTimingWindow(timings[timing], range)),
      keyChoices: keyChoices.filter(
        ({ keystrokeIndex }) => keystrokeIndex >= range.start && keystrokeIndex < range.end,
      ),
    }));
}

function sumLogLikelihoods(windows: readonly ProbeWindow[], profile: Profile, contributions?: Float64Array): number {
  let total = 0;
  for (const { timings, keyChoices } of windows) {
    for (const timing of TIMINGS) {
      total += computeLogLikelihood(timings[timing], profile.timings[timing], contributions);
    }
    total += computeHabitLogRatio(keyChoices, profile.habits, contributions);
  }
  return total;
}
