import { sum } from "d3-array";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { checkReadLimit } from "../read-limit.js";
import type { SessionRecord } from "../records.js";

/** What was handed in as one version of a session. */
export interface SubmittedText {
  finalText: string;
  templateText: string | null;
}

export type VersionKey = Pick<SessionRecord, "id" | "versionNumber">;

export interface FinalTextRow {
  content: Uint8Array;
  template: Uint8Array | null;
}

export function decodeFinalText({ content, template }: FinalTextRow): SubmittedText {
  return { finalText: Buffer.from(content).toString(), templateText: template && Buffer.from(template).toString() };
}

/** Returns the text of each of `versions`, or null for one that has none. */
export async function loadFinalTexts(
  db: Database,
  versions: readonly (VersionKey & Pick<SessionRecord, "finalTextGiven">)[],
): Promise<(SubmittedText | null)[]> {
  const texts = versions.map((): SubmittedText | null => null);
  if (!versions.some(({ finalTextGiven }) => finalTextGiven)) return texts;
  const rows = await getClient(db).$queryRaw<(FinalTextRow & { index: number })[]>`${PREPARED}
    SELECT version.ordinal::int - 1 AS index, f.content, f.template
    FROM unnest(${versions.map(({ id }) => id)}::int[], ${versions.map(({ versionNumber }) => versionNumber)}::int[])
      WITH ORDINALITY AS version(id, number, ordinal)
    JOIN "FinalText" f ON f."sessionId" = version.id AND f."versionNumber" = version.number`;
  checkReadLimit({ byteCount: 0, itemCount: sum(rows, ({ content }) => content.length) });
  for (const row of rows) if (versions[row.index].finalTextGiven) texts[row.index] = decodeFinalText(row);
  return texts;
}

/** The session must be locked, and its current version must have no text. Returns the updated session. */
export async function insertFinalText(
  transaction: Database,
  { id, versionNumber }: VersionKey,
  { finalText, templateText }: SubmittedText,
): Promise<SessionRecord> {
  const encoder = new TextEncoder();
  const template = templateText === null ? null : encoder.encode(templateText);
  await getClient(transaction).finalText.createMany({
    data: { sessionId: id, versionNumber, content: encoder.encode(finalText), template },
  });
  return getClient(transaction).session.update({ where: { id }, data: { finalTextGiven: true } });
}

/** The size of the texts and templates of all the session's versions. */
export async function countFinalTextBytes(db: Database, sessionId: number): Promise<number> {
  const [{ byteCount }] = await getClient(db).$queryRaw<{ byteCount: number }[]>`
    SELECT coalesce(sum(octet_length(content) + coalesce(octet_length(template), 0)), 0)::int AS "byteCount"
    FROM "FinalText" WHERE "sessionId" = ${sessionId}`;
  return byteCount;
}
