import { LRUCache } from "lru-cache";
import type { Keystroke, Typing } from "../keystrokes/types.js";
import { fitProfile, type Profile } from "../likelihood/index.js";
import { selectEnrollableKeystrokes } from "../quality/enrollment-fitness.js";
import { selectCohort } from "../scoring/cohort.js";
import { identify } from "../scoring/identify.js";
import { computeScore } from "../scoring/likelihood-ratio.js";
import { scoreClaim } from "../scoring/score-claim.js";
import { assessSubmittedTyping, type SubmittedTyping } from "../submitted-typing.js";
import { type Claim, type SessionCache, verifySession } from "../verify-session.js";
import type { VerdictMethod } from "./method.js";
import { MAX_RANK } from "./metrics/identification.js";

/** A protocol claims one probe in class after class, so only the latest probe needs a cache. */
const sessionCaches = new LRUCache<Typing, SessionCache & { submitted: SubmittedTyping }>({
  max: 1,
  memoMethod: (typing) => ({ submitted: assessSubmittedTyping({ typing }) }),
});

/** The sessions that each profile was fitted on, which the replay check compares a probe with. */
const enrolledSessions = new WeakMap<Profile, (readonly Keystroke[])[]>();

/** The default method, through the functions that the server calls. */
export const LIKELIHOOD: VerdictMethod<Profile> = {
  fitModel(sessions) {
    const newestFirst = sessions.toReversed();
    const profile = fitProfile(newestFirst.map(selectEnrollableKeystrokes).filter(({ length }) => length > 0));
    enrolledSessions.set(
      profile,
      newestFirst.map(({ keystrokes }) => keystrokes),
    );
    return profile;
  },
  scoreCandidates(typing, profiles) {
    const scores = profiles.map(() => -Infinity);
    for (const { index, score } of identify(typing, profiles, MAX_RANK).ranking) scores[index] = score;
    return scores;
  },
  // Scores a profile of any size, as the published protocols do. No usable typing is a likelihood ratio of 1.
  scoreClaims(typing, gallery, claims) {
    const { prose } = sessionCaches.memo(typing).submitted.probe;
    if (prose.probe.observationCount === 0) return claims.map(() => 0);
    return claims.map((index) => computeScore(prose, gallery[index], selectCohort(prose, gallery[index], gallery)));
  },
  verifyClaims(typing, gallery, claims) {
    const cache = sessionCaches.memo(typing);
    return claims.map((index) => verifySession({ typing }, buildClaim(gallery, index), { cache }));
  },
  verifyRecording: (session, gallery, index) => verifySession(session, buildClaim(gallery, index)),
};

function buildClaim(gallery: readonly Profile[], index: number): Claim {
  const profile = gallery[index];
  return { profile, gallery, earlierSessions: enrolledSessions.get(profile) };
}

/** `LIKELIHOOD` with exactly the server's scores: a profile under the minimum enrollment gets none, which counts as 0. */
export const LIKELIHOOD_WITH_MIN_ENROLLMENT: VerdictMethod<Profile> = {
  ...LIKELIHOOD,
  scoreClaims(typing, gallery, claims) {
    const { probe } = sessionCaches.memo(typing).submitted;
    return claims.map((index) => {
      const cohort = selectCohort(probe.prose, gallery[index], gallery);
      return scoreClaim(probe, gallery[index], cohort).score ?? 0;
    });
  },
};
