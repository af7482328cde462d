import type { VerificationResult } from "../../engine/decision/types.js";
import { STRONG_MATCH_SCORE } from "../../engine/scoring/parameters.js";
import type { SessionRecord } from "../../store/records.js";
import { findCourseById } from "../../store/repositories/courses.js";
import type { Attestation } from "../../store/repositories/enrollments.js";
import { markEnrollmentDecided } from "../../store/repositories/sessions.js";
import { hasFlaggedEarlierVersion } from "../../store/repositories/versions.js";
import type { ResultDependencies } from "../../workers/tasks/types.js";
import type { App } from "../app.js";
import { addSessionToProfile } from "./enroll-session.js";

/** These values are stored in enrollments and audit entries, and the API returns them. */
const AUTOMATIC_ATTESTATION: Attestation = {
  voucherId: "automatic",
  voucherName: "automatic enrolment",
  supervised: false,
};

/** Decides once, at the first analysis of a closed session, whether to enroll it. Its course must have `autoEnroll`. */
export async function applyAutoEnrollment(
  app: App,
  session: SessionRecord,
  result: VerificationResult,
  dependencies: ResultDependencies,
): Promise<void> {
  if (session.isEnrollmentDecided) return;
  const course = session.courseId === null ? null : await findCourseById(app.db, session.courseId);
  const isEligible = course?.autoEnroll && !session.isGuest && meetsEnrollmentRule(result, dependencies);
  if (isEligible && (await isAllTypingTrusted(app, session, dependencies))) {
    await addSessionToProfile(app, session, AUTOMATIC_ATTESTATION, { profileId: dependencies.profileId });
  } else {
    await markEnrollmentDecided(app.db, session.id);
  }
}

/**
 * Until the user has something to compare with, a session is taken on trust. After that it must be a MATCH, and a
 * strong one once the user has the recommended amount enrolled. Any other finding rules it out.
 */
function meetsEnrollmentRule(
  { finding, score }: VerificationResult,
  { isEnrollable, isComparable, needsEnrollment }: ResultDependencies,
): boolean {
  if (!isEnrollable) return false;
  if (!isComparable) return finding === "NOT_ENROLLED" || finding === "INSUFFICIENT_DATA";
  return finding === "MATCH" && (needsEnrollment || (score ?? 0) >= STRONG_MATCH_SCORE);
}

/** A result covers only the text that was handed in, whereas all of the session's typing would be enrolled. */
async function isAllTypingTrusted(
  app: App,
  session: SessionRecord,
  { isComparable }: ResultDependencies,
): Promise<boolean> {
  if (session.phraseId !== null) return true;
  if (session.versionNumber > 1 && (await hasFlaggedEarlierVersion(app.db, session.id))) return false;
  if (!isComparable) return true;
  return (await app.analysis.run("verifyEnrollableTyping", { session, userId: session.userId })) === "MATCH";
}
