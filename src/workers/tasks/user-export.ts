import type { WordInstance } from "../../engine/context-tree/words.js";
import { loadStreams, type SessionExtent, type StoredStream } from "../../store/repositories/batches.js";
import { loadTrieRows } from "../../store/repositories/trie-rows.js";
import type { TaskContext } from "../task-context.js";

/** The decoded typing of each of `extents`, which are sessions of the user `userId`. */
export async function loadExportableTyping(
  { db }: TaskContext,
  { userId, extents }: { userId: number; extents: readonly SessionExtent[] },
): Promise<{ streams: StoredStream[]; trieWords: WordInstance[] }[]> {
  const streamsBySession = await loadStreams(db, extents);
  const trieRows = await loadTrieRows(db, [userId]);
  return extents.map(({ id }, index) => ({
    streams: streamsBySession[index],
    trieWords: trieRows.find(({ sessionId }) => sessionId === id)?.instances ?? [],
  }));
}
