import type { Keystroke } from "../../engine/keystrokes/types.js";
import type { Profile } from "../../engine/likelihood/index.js";
import { selectEnrollableKeystrokes } from "../../engine/quality/enrollment-fitness.js";
import {
  COHORT_SIZE,
  MAX_GALLERY_SIZE,
  MIN_ENROLLED_KEYSTROKE_COUNT,
  RECOMMENDED_ENROLLED_KEYSTROKE_COUNT,
} from "../../engine/scoring/parameters.js";
import type { Verdict } from "../../engine/types.js";
import { verify } from "../../engine/verify-rhythm.js";
import * as engine from "../../engine/verify-session.js";
import { checkUndamaged } from "../../store/repositories/batches.js";
import { findProfile, listCohortProfiles } from "../../store/repositories/profiles.js";
import { listReplaySourceSessions } from "../../store/repositories/replay-sources.js";
import { filterFittedProfiles } from "../caches/profile-cache.js";
import { isGuestClaim } from "../guest-claims.js";
import { loadRecordings } from "../recordings.js";
import { loadSubmittedSession } from "../submitted-sessions.js";
import type { TaskContext } from "../task-context.js";
import { verifyPhraseSession } from "./phrase.js";
import type { SessionClaim, VerificationOutput } from "./types.js";

/** A shorter session adds little to a profile, and is too short for an impostor's passage to be detected. */
const MIN_ENROLLABLE_KEYSTROKE_COUNT = 200;
const GALLERY_SIZE = { minCount: COHORT_SIZE, maxCount: MAX_GALLERY_SIZE };

interface ClaimProfiles {
  profileId: number | null;
  profile: Profile | null;
  isEnrollmentUnsupervised?: boolean;
  gallery: Profile[];
  galleryProfileIds: number[];
}

export function verifySession(context: TaskContext, claim: SessionClaim): Promise<VerificationOutput> {
  return claim.session.phraseId === null ? verifyFreeText(context, claim) : verifyPhraseSession(context, claim);
}

/** Verifies all that enrolling the session would add to the profile, which includes typing that was deleted. */
export async function verifyEnrollableTyping(context: TaskContext, claim: SessionClaim): Promise<Verdict> {
  const [{ typing }, { profile, gallery }] = await Promise.all([
    context.loadRecording(claim.session),
    loadProfiles(context, claim),
  ]);
  return verify(typing, profile, gallery).verdict;
}

async function verifyFreeText(context: TaskContext, claim: SessionClaim): Promise<VerificationOutput> {
  const [submitted, claimProfiles, earlierSessions] = await Promise.all([
    loadSubmittedSession(context.db, claim.session),
    loadProfiles(context, claim),
    loadEarlierSessions(context, claim),
  ]);
  checkUndamaged(submitted.streams);
  const { profileId, galleryProfileIds, ...profiles } = claimProfiles;

  const result = engine.verifySession(submitted, {
    ...profiles,
    // Without a profile, any stored MATCH is outdated.
    earlierSessions: profileId === null ? [] : earlierSessions,
  });

  const enrolledCount = profiles.profile?.keystrokeCount ?? 0;
  const dependencies = {
    profileId,
    galleryProfileIds,
    isComparable: enrolledCount >= MIN_ENROLLED_KEYSTROKE_COUNT,
    needsEnrollment: enrolledCount < RECOMMENDED_ENROLLED_KEYSTROKE_COUNT,
    isEnrollable:
      !claim.session.isEnrollmentDecided &&
      claim.session.closedAt !== null &&
      selectEnrollableKeystrokes(submitted.typing).length >= MIN_ENROLLABLE_KEYSTROKE_COUNT,
  };
  return { result, dependencies };
}

/** No profile includes the session itself, even if it is enrolled. */
async function loadProfiles({ db, profiles }: TaskContext, { session, userId }: SessionClaim): Promise<ClaimProfiles> {
  const profileRef = await findProfile(db, userId);
  const claimedRefs = profileRef && !isGuestClaim({ session, userId }) ? [profileRef] : [];
  const [claimed] = await profiles.getProfilesExcludingSession(session.id, claimedRefs);
  const galleryRefs = claimed?.model ? await listCohortProfiles(db, session, userId, GALLERY_SIZE) : [];
  const { models } = filterFittedProfiles(await profiles.getProfilesExcludingSession(session.id, galleryRefs));
  return {
    profileId: claimedRefs.at(0)?.id ?? null,
    profile: claimed?.model ?? null,
    isEnrollmentUnsupervised: claimed?.unsupervised,
    gallery: models,
    galleryProfileIds: galleryRefs.map(({ id }) => id),
  };
}

async function loadEarlierSessions(
  { db }: TaskContext,
  { session, userId }: SessionClaim,
): Promise<(readonly Keystroke[])[]> {
  if (isGuestClaim({ session, userId })) return [];
  const sessions = await listReplaySourceSessions(db, userId, session.id);
  if (sessions.length === 0) return [];
  return (await loadRecordings(db, sessions)).map(({ typing }) => typing.keystrokes);
}
