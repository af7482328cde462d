// Reads and decodes stored batches, a page at a time: the embedded database serves nothing else during a statement.
import type { Batch, Edit, KeyEvent } from "../../engine/keystrokes/types.js";
import { decodeBatch, decodeEvents } from "../codecs/batch/batch-codec.js";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { Prisma } from "../generated/client.js";
import { checkReadLimit } from "../read-limit.js";

/** One page holds an essay of 10,000 keystrokes. */
const PAGE_SIZE = { rowCount: 500, byteCount: 2 ** 18 };

/** A decoded event or edit takes 25 times its stored size, and is read only a few times. A scan keeps only so many. */
const MAX_KEPT_ITEM_COUNT = 100_000;

/** The batches of the session `id` with `firstArrival <= arrival < batchCount`. */
export interface BatchRange {
  id: number;
  firstArrival: number;
  batchCount: number;
}

interface BatchRow {
  sessionId: number;
  streamId: number;
  externalStreamId: string;
  device: unknown;
  number: number;
  arrival: number;
  content: Uint8Array;
}

export interface ScannedBatch extends Omit<BatchRow, "content"> {
  /** Null if the stored bytes are damaged. */
  batch: Batch | null;
}

function tryDecodeBatch({ number, content }: BatchRow): Batch | null {
  try {
    return { number, ...decodeBatch(content) };
  } catch {
    return null;
  }
}

/** Returns a batch that decodes its events and edits from `content` whenever they are read, and doesn't keep them. */
function toLazyBatch({ number, focusLosses }: Batch, content: Uint8Array): Batch {
  return {
    number,
    focusLosses,
    get edits(): readonly Edit[] {
      return decodeBatch(content).edits;
    },
    get events(): KeyEvent[] {
      return decodeEvents(content);
    },
  };
}

/** Returns the rows that follow `cursor`, up to and including the one that fills the page. */
function fetchPage(
  db: Database,
  ranges: readonly BatchRange[],
  cursor: Pick<BatchRow, "streamId" | "number">,
): Promise<BatchRow[]> {
  return getClient(db).$queryRaw`${PREPARED}
    SELECT "sessionId", "streamId", "externalStreamId", device, number, arrival, content FROM (
      SELECT *, sum(octet_length(content)) OVER (ORDER BY "streamId", number) - octet_length(content) AS "byteOffset"
      FROM (
        SELECT t."sessionId", t."streamId", t."externalStreamId", t.device, b.number, b.arrival, b.content
        FROM (
          SELECT "sessionId", id AS "streamId", "externalId" AS "externalStreamId", device, "firstArrival", "batchCount"
          FROM unnest(
            ${ranges.map(({ id }) => id)}::int[],
            ${ranges.map(({ firstArrival }) => firstArrival)}::int[],
            ${ranges.map(({ batchCount }) => batchCount)}::int[]
          ) AS range("sessionId", "firstArrival", "batchCount") JOIN "Stream" USING ("sessionId")
          WHERE id >= ${cursor.streamId}::int ORDER BY id
        ) t, LATERAL (
          SELECT number, arrival, content FROM "Batch"
          WHERE "streamId" = t."streamId" AND arrival >= t."firstArrival" AND arrival < t."batchCount"
            AND number > CASE WHEN t."streamId" = ${cursor.streamId}::int THEN ${cursor.number}::int ELSE -1 END
          ORDER BY number LIMIT ${Prisma.raw(String(PAGE_SIZE.rowCount))}
        ) b
        ORDER BY t."streamId", b.number LIMIT ${Prisma.raw(String(PAGE_SIZE.rowCount))}
      ) candidates
    ) page WHERE "byteOffset" < ${PAGE_SIZE.byteCount}::int ORDER BY "streamId", number`;
}

/** Returns the batches by stream, in order of creation, and then by number. `ranges` must name each session once. */
export async function scanBatches(db: Database, ranges: readonly BatchRange[]): Promise<ScannedBatch[]> {
  const batches: ScannedBatch[] = [];
  const size = { byteCount: 0, itemCount: 0 };
  for (let isPageFull = true; isPageFull;) {
    const byteCountBefore = size.byteCount;
    const rows = await fetchPage(db, ranges, batches.at(-1) ?? { streamId: 0, number: -1 });
    for (const row of rows) {
      size.byteCount += row.content.length;
      checkReadLimit(size);
      const { content, ...address } = row;
      const batch = tryDecodeBatch(row);
      size.itemCount += batch ? batch.events.length + batch.edits.length : 0;
      const isLazy = batch !== null && size.itemCount > MAX_KEPT_ITEM_COUNT;
      batches.push({ ...address, batch: isLazy ? toLazyBatch(batch, content) : batch });
    }
    isPageFull = rows.length === PAGE_SIZE.rowCount || size.byteCount - byteCountBefore >= PAGE_SIZE.byteCount;
  }
  return batches;
}
