import type { WordInstance } from "../../engine/context-tree/words.js";
import { decodeTrieTimings, encodeTrieTimings } from "../codecs/trie-timings.js";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";

/** The word instances that one enrolled session contributes to its user's trie. */
export interface SessionWords {
  sessionId: number;
  userId: number;
  courseId: number | null;
  instances: WordInstance[];
}

/**
 * A session's `TrieNode` rows aggregated into one, which the driver reads several times faster than separate rows.
 * The aggregates are null if the session has no rows.
 */
interface AggregatedTrieRows {
  sessionId: number;
  userId: number;
  courseId: number | null;
  paths: string[] | null;
  byteCounts: number[] | null;
  timings: Uint8Array | null;
}

export async function insertTrieRows(db: Database, sessionId: number, words: readonly WordInstance[]): Promise<void> {
  const instancesByPath = new Map<string, WordInstance[]>();
  for (const word of words) {
    if (!instancesByPath.get(word.text)?.push(word)) instancesByPath.set(word.text, [word]);
  }
  const timings = Array.from(instancesByPath.values(), (instances) => encodeTrieTimings(instances).toString("base64"));
  // `createMany` is about ten times slower than `unnest`.
  await getClient(db).$executeRaw`
    INSERT INTO "TrieNode" ("sessionId", path, timings)
    SELECT ${sessionId}, path, decode(timings, 'base64')
    FROM unnest(${[...instancesByPath.keys()]}::text[], ${timings}::text[]) AS node(path, timings)`;
}

export async function deleteTrieRows(db: Database, sessionId: number): Promise<void> {
  await getClient(db).trieNode.deleteMany({ where: { sessionId } });
}

/** Returns the words of these users' enrolled free-text sessions, oldest session first. */
export async function loadTrieRows(db: Database, userIds: readonly number[]): Promise<SessionWords[]> {
  const sessions = await getClient(db).$queryRaw<AggregatedTrieRows[]>`${PREPARED}
    SELECT s.id AS "sessionId", s."userId", s."courseId", nodes.*
    FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id, LATERAL (
      SELECT json_agg(path) AS paths, json_agg(length(timings)) AS "byteCounts", string_agg(timings, '') AS timings
      FROM "TrieNode" WHERE "sessionId" = s.id
    ) nodes
    WHERE s."userId" = ANY(${userIds}::int[]) AND s."phraseId" IS NULL
    ORDER BY s.id`;
  return sessions.map(({ paths, byteCounts, timings, ...session }) => ({
    ...session,
    instances: paths && byteCounts && timings ? decodeTrieTimings(paths, byteCounts, timings) : [],
  }));
}
