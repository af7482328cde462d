import type { Actor } from "../../common/actor.js";
import {
  countSelectedSessions,
  type ExportedSession,
  iterateSelectedSessions,
  type SessionSelection,
} from "../../store/repositories/session-exports.js";
import type { App } from "../app.js";
import { recordAudit } from "../privacy/audit-log.js";
import { getCourse, getSession, getUser } from "../queries/lookup.js";

/** The first columns of every table: the keys of `ExportedSession.externalIds`. */
export const ID_COLUMNS = ["session", "user", "course"] as const;

export type ExportRow = Record<string, unknown>;

/** Why a session has no rows, as a plural noun phrase such as "open sessions". It is a key of `leftOut`. */
export type SkipReason = string;

/** One kind of export. */
export interface ExportTable {
  name: string;
  columns: readonly string[];
  loadRows(app: App, session: ExportedSession): Promise<ExportRow[] | SkipReason>;
}

/** External IDs. */
export interface ExportFilter {
  courseId?: string;
  userId?: string;
  sessionId?: string;
}

/** The counts that `keywitness export --json` prints. */
export interface ExportSummary {
  sessions: number;
  rows: number;
  leftOut: Record<SkipReason, number>;
}

export interface Export {
  /** Yields the rows of one session at a time, oldest session first. */
  rows: AsyncIterable<ExportRow[]>;
  /** Complete only after `rows` has been consumed. */
  summary: ExportSummary;
}

/** Throws NOT_FOUND for an unknown ID, since an empty export would hide a typo. */
async function resolveFilter(
  app: App,
  actor: Actor,
  { courseId, userId, sessionId }: ExportFilter,
): Promise<SessionSelection> {
  const selection: SessionSelection = {};
  if (courseId !== undefined) selection.courseId = (await getCourse(app, actor, courseId)).id;
  if (userId !== undefined) selection.userId = (await getUser(app, actor, userId)).id;
  if (sessionId !== undefined) selection.sessionId = (await getSession(app, actor, sessionId)).id;
  return selection;
}

/** Records the export in the audit log before any row is read. */
export async function beginExport(
  app: App,
  actor: Actor,
  table: ExportTable,
  filter: ExportFilter,
  onProgress: (completedCount: number, totalCount: number) => void,
): Promise<Export> {
  const selection = await resolveFilter(app, actor, filter);
  const totalCount = await countSelectedSessions(app.db, actor, selection);
  await recordAudit(app.db, actor, "EXPORTED", { ...filter, detail: `${table.name} of ${totalCount} sessions` });

  const summary: ExportSummary = { sessions: 0, rows: 0, leftOut: {} };
  async function* generateRows(): AsyncGenerator<ExportRow[]> {
    let completedCount = 0;
    for await (const session of iterateSelectedSessions(app.db, actor, selection)) {
      const rows = await table.loadRows(app, session);
      onProgress(++completedCount, totalCount);
      if (typeof rows === "string") {
        summary.leftOut[rows] = (summary.leftOut[rows] ?? 0) + 1;
        continue;
      }
      summary.sessions++;
      summary.rows += rows.length;
      yield rows;
    }
  }
  return { rows: generateRows(), summary };
}
