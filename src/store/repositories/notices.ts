import { type Database, getClient } from "../database/client.js";
import type { NoticeRecord } from "../records.js";

export function findCurrentNotice(db: Database, institutionId: number): Promise<NoticeRecord | null> {
  return getClient(db).notice.findFirst({ where: { institutionId }, orderBy: { version: "desc" } });
}

/** `publishedAt` is from the database's clock, since it is compared with `Batch.receivedAt`. */
export async function insertNotice(db: Database, notice: Omit<NoticeRecord, "publishedAt">): Promise<NoticeRecord> {
  const { institutionId, version, text, lawfulBasis } = notice;
  const [inserted] = await getClient(db).$queryRaw<NoticeRecord[]>`
    INSERT INTO "Notice" ("institutionId", version, text, "lawfulBasis")
    VALUES (${institutionId}, ${version}, ${text}, ${lawfulBasis}::"LawfulBasis") RETURNING *`;
  return inserted;
}
