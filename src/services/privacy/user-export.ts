import type { Actor } from "../../common/actor.js";
import { checkId } from "../../common/validation.js";
import { parseTrustState } from "../../store/codecs/trust-state.js";
import type { Database } from "../../store/database/handle.js";
import { decodeFinalText } from "../../store/repositories/final-texts.js";
import { getPseudonym, hasUserRecords } from "../../store/repositories/pseudonyms.js";
import {
  type ExportableSession,
  findExportableProfile,
  listExportableAuditEntries,
  listExportableConsentDecisions,
  listExportableCourses,
  listExportableSessions,
} from "../../store/repositories/user-exports.js";
import type { App } from "../app.js";
import { findUser } from "../queries/lookup.js";
import { recordAudit } from "./audit-log.js";
import { exportCoursework } from "./coursework-data.js";

/**
 * Returns all data stored about a user, as JSON. The user need not exist: coursework, a withdrawal of consent and audit
 * entries remain after an erasure.
 */
export async function exportUser(app: App, actor: Actor, userId: string): Promise<object> {
  checkId("userId", userId);
  const { db } = app;
  const coursework = await exportCoursework(db, actor.institutionId, userId);
  // Checking an erasure with an export must not store the ID again.
  const isKnown = coursework.length > 0 || (await hasUserRecords(db, actor.institutionId, userId));
  const auditedId = isKnown ? userId : await getPseudonym(db, actor.institutionId, userId);
  await recordAudit(db, actor, "EXPORTED", { userId: auditedId, detail: "all that is held" });
  const user = await findUser(app, actor, userId);
  const consentHistory = await listExportableConsentDecisions(db, actor.institutionId, userId);
  return {
    id: userId,
    ...(user && {
      name: user.name,
      createdAt: user.createdAt,
      courses: await listExportableCourses(db, user.id),
      sessions: await exportUserSessions(app, user.id),
      profile: await exportProfile(db, user.id),
    }),
    coursework,
    consent: consentHistory.findLast(({ courseId }) => courseId === null) ?? null,
    consentHistory,
    auditLog: await listExportableAuditEntries(db, actor.institutionId, userId),
  };
}

async function exportUserSessions({ db, analysis }: App, userId: number): Promise<object[]> {
  const sessions = await listExportableSessions(db, userId);
  const extents = sessions.map(({ id, batchCount }) => ({ id, batchCount }));
  const typings = await analysis.run("loadExportableTyping", { userId, extents });
  return sessions.map((session, index) => ({
    id: session.externalId,
    courseId: session.course?.externalId ?? null,
    title: session.title,
    createdAt: session.createdAt,
    writtenSince: session.writtenSince,
    lastBatchAt: session.lastBatchAt,
    closedAt: session.closedAt,
    phraseId: session.phraseId,
    storagePolicy: session.storagePolicy,
    enrollment: session.enrollment,
    result: session.result,
    review: session.hasDecision ? session.reviews.map(exportReview).at(-1) : null,
    reviews: session.reviews.map(exportReview),
    replies: session.replies,
    failures: session.failures,
    phraseSample: session.phraseSample,
    trust: session.trust && { state: parseTrustState(session.trust.state) },
    versionNumber: session.versionNumber,
    wasRecordingUnavailable: session.wasRecordingUnavailable,
    ...exportVersionText(session, session.versionNumber),
    earlierVersions: session.earlierVersions.map((version) => ({
      ...version,
      ...exportVersionText(session, version.versionNumber),
    })),
    streams: typings[index].streams.map(({ externalId, ...stream }) => ({ id: externalId, ...stream })),
    trieWords: typings[index].trieWords,
  }));
}

function exportVersionText({ finalTexts }: ExportableSession, versionNumber: number): object {
  const row = finalTexts.find((text) => text.versionNumber === versionNumber);
  return row ? decodeFinalText(row) : { finalText: null, templateText: null };
}

/** The export has `reviewPriority` under its stored name, as in the exported result. */
function exportReview({ reviewPriority, ...rest }: { reviewPriority: number }): object {
  return { ...rest, concern: reviewPriority };
}

/** Returns undefined if the user has no profile, and null if the profile is not fitted. */
async function exportProfile(db: Database, userId: number): Promise<object | null | undefined> {
  const profile = await findExportableProfile(db, userId);
  return (
    profile?.model && { engineVersion: profile.engineVersion, base64: Buffer.from(profile.model).toString("base64") }
  );
}
