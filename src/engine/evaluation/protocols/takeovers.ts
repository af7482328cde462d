import { CorpusTooSmallError, groupSessionsByUser } from "../corpus.js";
import type { Keystroke, LabeledTyping } from "../../keystrokes/types.js";
import { fitProfile, type Profile } from "../../likelihood/index.js";
import { computeMedian } from "../../math/statistics.js";
import { DEFECT_CONTEXT_KEYSTROKE_COUNT } from "../../monitoring/parameters.js";
import { INITIAL_TRUST_STATE, type TrustState, updateTrust } from "../../monitoring/trust.js";

export interface TakeoverResult {
  genuineKeystrokeCount: number;
  falseAlarmCount: number;
  takeoverCount: number;
  /** The takeovers that raised the alarm within `IMPOSTOR_KEYSTROKE_COUNT` keystrokes. */
  detectedCount: number;
  /** In keystrokes, from a takeover to the end of the batch that raised the alarm. Null unless most were detected. */
  medianDelay: number | null;
}

/** The keystrokes before and after a takeover. */
const GENUINE_KEYSTROKE_COUNT = 300;
const IMPOSTOR_KEYSTROKE_COUNT = 600;
const IMPOSTOR_COUNT_PER_SESSION = 4;
/** Long enough that the model ignores the latency across the change of typist. */
const TAKEOVER_PAUSE_MS = 5000;

/**
 * Monitors each session, in batches, against a profile fitted on its user's other sessions: once unchanged, and once
 * with a takeover by each of the next `IMPOSTOR_COUNT_PER_SESSION` users in order of name.
 */
export function evaluateTakeovers(corpus: readonly LabeledTyping[], batchSize = 20): TakeoverResult {
  const people = groupSessionsByUser(corpus).filter(({ sessions }) => sessions.length >= 2);
  if (people.length < 2) {
    throw new CorpusTooSmallError(
      `The protocol requires 2 users with at least 2 sessions each, but the corpus has ${people.length}.`,
    );
  }

  let genuineKeystrokeCount = 0;
  let falseAlarmCount = 0;
  const delays: number[] = [];
  people.forEach(({ sessions }, person) => {
    const impostors = [...people.slice(person + 1), ...people.slice(0, person)].slice(0, IMPOSTOR_COUNT_PER_SESSION);
    sessions.forEach(({ keystrokes }, testIndex) => {
      const profile = fitProfile(sessions.toSpliced(testIndex, 1).map((session) => session.keystrokes));
      genuineKeystrokeCount += keystrokes.length;
      falseAlarmCount += findAlarmOffsets(keystrokes, profile, batchSize).length;
      for (const impostor of impostors) {
        const impostorSession = impostor.sessions[testIndex % impostor.sessions.length];
        const before = keystrokes.slice(0, GENUINE_KEYSTROKE_COUNT);
        const after = impostorSession.keystrokes.slice(-IMPOSTOR_KEYSTROKE_COUNT);
        if (before.length < GENUINE_KEYSTROKE_COUNT || after.length < IMPOSTOR_KEYSTROKE_COUNT) continue;
        delays.push(measureDetectionDelay(before, after, profile, batchSize));
      }
    });
  });

  const detectedCount = delays.filter((delay) => delay <= IMPOSTOR_KEYSTROKE_COUNT).length;
  const medianDelay = detectedCount > delays.length / 2 ? computeMedian(delays) : null;
  return { genuineKeystrokeCount, falseAlarmCount, takeoverCount: delays.length, detectedCount, medianDelay };
}

/** Returns `impostorKeystrokes.length + 1` if the alarm is never raised. */
function measureDetectionDelay(
  genuineKeystrokes: readonly Keystroke[],
  impostorKeystrokes: readonly Keystroke[],
  profile: Profile,
  batchSize: number,
): number {
  const shiftMs =
    genuineKeystrokes[genuineKeystrokes.length - 1].press + TAKEOVER_PAUSE_MS - impostorKeystrokes[0].press;
  const shifted = impostorKeystrokes.map(({ press, release, ...rest }) => ({
    ...rest,
    press: press + shiftMs,
    release: release === null ? null : release + shiftMs,
  }));
  const alarmOffset = findAlarmOffsets([...genuineKeystrokes, ...shifted], profile, batchSize).find(
    (offset) => offset > genuineKeystrokes.length,
  );
  return alarmOffset === undefined ? impostorKeystrokes.length + 1 : alarmOffset - genuineKeystrokes.length;
}

/** The number of keystrokes received at each point where the alarm was raised. */
function findAlarmOffsets(keystrokes: readonly Keystroke[], profile: Profile, batchSize: number): number[] {
  const alarmOffsets: number[] = [];
  let state: TrustState = INITIAL_TRUST_STATE;
  for (let start = 0; start < keystrokes.length; start += batchSize) {
    const preceding = keystrokes.slice(Math.max(0, start - DEFECT_CONTEXT_KEYSTROKE_COUNT), start);
    const nextState = updateTrust(state, keystrokes.slice(start, start + batchSize), profile, preceding);
    if (nextState.alarm && !state.alarm) alarmOffsets.push(nextState.keystrokeCount);
    state = nextState;
  }
  return alarmOffsets;
}
