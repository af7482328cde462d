import { type Actor, UNCONFINED } from "../../common/actor.js";
import {
  applyPendingRevocations,
  applyPendingTextDeletions,
  applyPendingWithdrawals,
  type ErasureKind,
  hasPendingEntries,
  listPendingErasures,
  markEntriesApplied,
} from "../../store/repositories/pending-journal-entries.js";
import type { App } from "../app.js";
import { eraseAssignment, eraseCourse, eraseSession, eraseSubmissions, eraseUserIfKnown } from "./erasure.js";

type Erasure = (app: App, actor: Actor, externalId: string) => Promise<unknown>;

/** Users are last, so that their pseudonyms also replace the IDs in the audit entries of the other erasures. */
const ERASURES: [ErasureKind, Erasure][] = [
  ["SESSION_ERASED", eraseSession],
  ["ASSIGNMENT_ERASED", eraseAssignment],
  ["COURSE_ERASED", eraseCourse],
  ["COURSE_COURSEWORK_ERASED", (app, actor, courseId) => eraseSubmissions(app, actor, { courseId })],
  ["USER_COURSEWORK_ERASED", (app, actor, userId) => eraseSubmissions(app, actor, { userId })],
  ["USER_ERASED", eraseUserIfKnown],
];

/**
 * Repeats the changes that a restored backup lacks. Servers and commands call this before they read any data, which
 * completes a restore that was interrupted.
 */
export async function replayJournal(app: App): Promise<void> {
  if (!(await hasPendingEntries(app.db))) return;
  await applyPendingRevocations(app.db);
  await applyPendingWithdrawals(app.db);
  await applyPendingTextDeletions(app.db);
  for (const [kind, erase] of ERASURES) {
    for (const { institutionId, externalId } of await listPendingErasures(app.db, kind)) {
      const actor: Actor = { id: "restore", name: "restore", institutionId, scopes: ["ADMIN"], ...UNCONFINED };
      await erase(app, actor, externalId);
    }
  }
  await markEntriesApplied(app.db);
}
