import type { Actor } from "../../common/actor.js";
import type { Database } from "../../store/database/handle.js";
import type { AuditRecord, SessionRecord } from "../../store/records.js";
import {
  type AuditAction,
  type AuditActor,
  type AuditFilter,
  type AuditSubject,
  insertAuditEntries,
  insertSessionAuditEntries,
  listAuditEntries,
} from "../../store/repositories/audit-entries.js";
import type { Page, PageRequest } from "../../store/repositories/pagination.js";
import type { App } from "../app.js";

export type { AuditAction };

/** Records one entry per subject. Pass a transaction as `db` to commit the entries together with the action. */
export function recordAudit(
  db: Database,
  actor: Actor,
  action: AuditAction,
  ...subjects: AuditSubject[]
): Promise<void> {
  return insertAuditEntries(db, actor, action, subjects);
}

/** Records one entry per session, which also names the session's user and course. */
export function recordSessionAudit(
  db: Database,
  actor: AuditActor,
  action: AuditAction,
  sessions: readonly Pick<SessionRecord, "id">[],
): Promise<void> {
  const sessionIds = sessions.map(({ id }) => id);
  return insertSessionAuditEntries(db, actor, action, sessionIds);
}

export function listAuditLog({ db }: App, actor: Actor, request: PageRequest<AuditFilter>): Promise<Page<AuditRecord>> {
  return listAuditEntries(db, actor.institutionId, request);
}
