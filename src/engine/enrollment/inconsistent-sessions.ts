import { classifyScore } from "../decision/rules/apply-score-thresholds.js";
import type { Typing } from "../keystrokes/types.js";
import { fitProfile, type Profile } from "../likelihood/index.js";
import { type AssessedProbe, assessQuality, sliceProbe } from "../quality/assess-quality.js";
import { EMPTY_COHORT, selectCohort } from "../scoring/cohort.js";
import { computeScore } from "../scoring/likelihood-ratio.js";
import { MIN_ENROLLED_KEYSTROKE_COUNT } from "../scoring/parameters.js";
import { scoreClaim } from "../scoring/score-claim.js";

/** Two sessions are consistent if the mean of their scores against each other is at least this. Tuned. */
const MIN_CONSISTENT_SCORE = -1;
/** Only this many scored keystrokes of each session are compared, which bounds the time. */
const MAX_COMPARED_KEYSTROKE_COUNT = 1800;

interface EnrolledSession {
  index: number;
  probe: AssessedProbe;
  /** Fitted on this session alone. */
  profile: Profile;
}

/**
 * Returns the indices of a user's enrolled sessions that are a MISMATCH to the largest group of consistent ones. If
 * several groups are equally large, any could be the user's, so the sessions are compared with each of them.
 *
 * Leaving out one session at a time would miss an impostor who typed two, since each would match the other.
 */
export function findInconsistentSessions(
  sessionsNewestFirst: readonly Typing[],
  gallery: readonly Profile[],
): number[] {
  if (sessionsNewestFirst.length < 2) return [];
  const sessions = sessionsNewestFirst.map(toEnrolledSession).filter(isComparable);

  const inconsistent = new Set<EnrolledSession>();
  for (const group of findLargestGroups(sessions)) {
    if (group.length === sessions.length) continue;
    const groupProfile = fitProfile(group.map(({ probe }) => probe.prose.keystrokes));
    for (const session of sessions) {
      if (!group.includes(session) && isMismatch(session.probe, groupProfile, gallery)) inconsistent.add(session);
    }
  }
  return sessions.filter((session) => inconsistent.has(session)).map(({ index }) => index);
}

function toEnrolledSession(typing: Typing, index: number): EnrolledSession {
  const whole = assessQuality(typing);
  const probe = sliceProbe(whole, 0, whole.proseIndices.at(MAX_COMPARED_KEYSTROKE_COUNT) ?? typing.keystrokes.length);
  return { index, probe, profile: fitProfile([probe.prose.keystrokes]) };
}

function isComparable({ probe, profile }: EnrolledSession): boolean {
  return probe.prose.probe.observationCount > 0 && profile.keystrokeCount >= MIN_ENROLLED_KEYSTROKE_COUNT;
}

/** Compares the probe as a whole, with no search for passages. */
function isMismatch(probe: AssessedProbe, profile: Profile, gallery: readonly Profile[]): boolean {
  return classifyScore(scoreClaim(probe, profile, selectCohort(probe.prose, profile, gallery))) === "MISMATCH";
}

/** A group is one session and all that are consistent with it. Groups with the same members are returned once. */
function findLargestGroups(sessions: readonly EnrolledSession[]): EnrolledSession[][] {
  const groups = sessions.map((center) => sessions.filter((other) => other === center || areConsistent(center, other)));
  const maxSize = Math.max(...groups.map(({ length }) => length));
  const groupsByMembers = groups
    .filter(({ length }) => length === maxSize)
    .map((group) => [group.map(({ index }) => index).join(), group] as const);
  return [...new Map(groupsByMembers).values()];
}

function areConsistent(first: EnrolledSession, second: EnrolledSession): boolean {
  const forwardScore = computeScore(first.probe.prose, second.profile, EMPTY_COHORT);
  const backwardScore = computeScore(second.probe.prose, first.profile, EMPTY_COHORT);
  return (forwardScore + backwardScore) / 2 >= MIN_CONSISTENT_SCORE;
}
