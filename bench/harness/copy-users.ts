import type { Deployment } from "./deployment.js";

/** Copy n of a row has n * ID_STRIDE added to its IDs. */
const ID_STRIDE = 1_000_000;
const ENROLLED_SESSION_IDS = `(SELECT "sessionId" FROM "Enrollment" JOIN "Session" s ON s.id = "sessionId"
  WHERE s.id < ${ID_STRIDE} AND s."courseId" IS NOT NULL)`;
const ENROLLED_USER_IDS = `(SELECT "userId" FROM "Session" WHERE id IN ${ENROLLED_SESSION_IDS})`;
const ENROLLED_STREAM_IDS = `(SELECT id FROM "Stream" WHERE "sessionId" IN ${ENROLLED_SESSION_IDS})`;

/** For each table, the SQL condition that selects the rows to copy, and the columns that contain IDs of copied rows. */
const TABLES: Record<string, { condition: string; idColumns: string[] }> = {
  Course: {
    condition: `id IN (SELECT "courseId" FROM "Session" WHERE id IN ${ENROLLED_SESSION_IDS})`,
    idColumns: ["id"],
  },
  User: { condition: `id IN ${ENROLLED_USER_IDS}`, idColumns: ["id"] },
  Membership: { condition: `"userId" IN ${ENROLLED_USER_IDS}`, idColumns: ["userId", "courseId"] },
  Session: { condition: `id IN ${ENROLLED_SESSION_IDS}`, idColumns: ["id", "userId", "courseId"] },
  Stream: { condition: `id IN ${ENROLLED_STREAM_IDS}`, idColumns: ["id", "sessionId"] },
  Batch: { condition: `"streamId" IN ${ENROLLED_STREAM_IDS}`, idColumns: ["streamId"] },
  Enrollment: { condition: `"sessionId" IN ${ENROLLED_SESSION_IDS}`, idColumns: ["sessionId"] },
  TrieNode: { condition: `"sessionId" IN ${ENROLLED_SESSION_IDS}`, idColumns: ["sessionId"] },
  Profile: { condition: `"userId" IN ${ENROLLED_USER_IDS}`, idColumns: ["id", "userId"] },
};

export function getCopyName(name: string, copy: number): string {
  return copy === 0 ? name : `${name}~${copy}`;
}

function buildCopyExpression(column: string, idColumns: string[]): string {
  if (idColumns.includes(column)) return `"${column}" + n * ${ID_STRIDE}`;
  if (column === "sessionIds") return `ARRAY(SELECT unnest("sessionIds") + n * ${ID_STRIDE})`;
  return column === "externalId" ? `"externalId" || '~' || n` : `"${column}"`;
}

/** Copies the course and its enrolled users row by row in SQL, which is much faster than importing them. */
export async function copyUsers(deployment: Deployment, copyCount: number): Promise<void> {
  for (const [table, { condition, idColumns }] of Object.entries(TABLES)) {
    const columns = await deployment.querySql<{ name: string }>(
      "SELECT column_name AS name FROM information_schema.columns WHERE table_name = $1 ORDER BY ordinal_position",
      [table],
    );
    const values = columns.map(({ name }) => buildCopyExpression(name, idColumns));
    // The replica role disables foreign key checks, which would take most of the time. The source rows are valid.
    await deployment.querySql(`
      SET LOCAL session_replication_role = replica;
      INSERT INTO "${table}" SELECT ${values.join()} FROM generate_series(1, ${copyCount}) n, "${table}" WHERE ${condition};
      ANALYZE "${table}"`);
    if (idColumns.includes("id")) {
      await deployment.querySql(`SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), max(id)) FROM "${table}"`);
    }
  }
}
