// The session in which a submission's typing is recorded.
import type { Actor } from "../../common/actor.js";
import type { SubmissionWithAssignment } from "../../store/coursework-records.js";
import type { SessionRecord } from "../../store/records.js";
import { decodeSubmissionText } from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { closeSession, reviseSession } from "../ingest/close-session.js";
import { findSession } from "../queries/lookup.js";

/** The submission's student, who may only record into its session. */
export function createWriterActor({ assignment, externalId, userId, userName }: SubmissionWithAssignment): Actor {
  return {
    id: userId,
    name: userName ?? userId,
    institutionId: assignment.institutionId,
    scopes: ["RECORD"],
    onlyCourse: assignment.courseId,
    onlyUser: userId,
    onlySession: externalId,
    // The course's staff hold the personal links, so a link must not decide on consent for the whole institution.
    hasCourseLevelParent: assignment.platformId === null,
  };
}

/** Returns null if nothing was recorded, or the recording has been erased. */
export function findSubmissionSession(app: App, submission: SubmissionWithAssignment): Promise<SessionRecord | null> {
  return findSession(app, createWriterActor(submission), submission.externalId);
}

/**
 * Hands the text of submitted work in to its session, and returns that session. Idempotent. It runs on every load of the
 * work, since an offline student's first batch can arrive after the submission.
 */
export async function closeSubmissionSession(
  app: App,
  submission: SubmissionWithAssignment,
): Promise<SessionRecord | null> {
  const session = await findSubmissionSession(app, submission);
  const { submittedAt, reopenedAt, isEarlierTypingMissing } = submission;
  if (!session || !submittedAt || session.textDeletedAt) return session;
  const isRevision = reopenedAt !== null && session.closedAt !== null && session.closedAt < reopenedAt;
  if (session.finalTextGiven && !isRevision) return session;
  const details = { closedAt: submittedAt, wasRecordingUnavailable: isEarlierTypingMissing };
  const handIn = isRevision ? reviseSession : closeSession;
  return handIn(app, createWriterActor(submission), session.externalId, decodeSubmissionText(submission), details);
}
