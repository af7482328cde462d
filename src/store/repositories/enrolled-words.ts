import type { Actor } from "../../common/actor.js";
import type { WordInstance } from "../../engine/context-tree/words.js";
import { type Database, getClient } from "../database/client.js";
import { loadTrieRows } from "./trie-rows.js";
import { buildVisibleSessionsFilter } from "./visibility.js";

/** The enrolled words of each user, by user row ID. Words from sessions that `actor` may not see are omitted. */
export async function loadVisibleEnrolledWords(
  db: Database,
  actor: Actor,
  userIds: number[],
): Promise<Map<number, WordInstance[]>> {
  const visibleSessions = await getClient(db).session.findMany({
    where: { userId: { in: userIds }, AND: buildVisibleSessionsFilter(actor) },
    select: { id: true },
  });
  const visibleIds = new Set(visibleSessions.map(({ id }) => id));
  const rows = (await loadTrieRows(db, userIds)).filter(({ sessionId }) => visibleIds.has(sessionId));
  return new Map(
    userIds.map((userId) => [userId, rows.filter((row) => row.userId === userId).flatMap((row) => row.instances)]),
  );
}
