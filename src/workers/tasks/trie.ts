import type { Actor } from "../../common/actor.js";
import { sliceItems, type SliceRange } from "../../common/slices.js";
import { browseTrie, type TrieNodeView } from "../../engine/context-tree/browse.js";
import type { Direction } from "../../engine/context-tree/parameters.js";
import { loadVisibleEnrolledWords } from "../../store/repositories/enrolled-words.js";
import type { TaskContext } from "../task-context.js";

/** Selects the node at `prefix` and its descendants up to `depth` levels below it. */
export interface TrieQuery {
  userId: number;
  direction: Direction;
  prefix: string;
  depth: number;
  range: SliceRange;
}

/** Returns the nodes for each query. The number of SQL statements doesn't depend on the number of queries. */
export async function browseUserTries(
  { db }: TaskContext,
  { actor, queries }: { actor: Actor; queries: readonly TrieQuery[] },
): Promise<TrieNodeView[][]> {
  const userIds = [...new Set(queries.map(({ userId }) => userId))];
  const wordsByUser = await loadVisibleEnrolledWords(db, actor, userIds);
  return queries.map(({ userId, direction, prefix, depth, range }) =>
    sliceItems(browseTrie(wordsByUser.get(userId) ?? [], direction, prefix, depth), range),
  );
}
