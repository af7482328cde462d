import { repair } from "../engine/keystrokes/repair.js";
import type { Typing } from "../engine/keystrokes/types.js";
import type { Database } from "../store/database/handle.js";
import { loadStreams, type SessionExtent, type StoredStream } from "../store/repositories/batches.js";

/** A session's stored streams, and the keystrokes repaired from them. */
export interface Recording {
  streams: StoredStream[];
  typing: Typing;
}

export async function loadRecordings(db: Database, sessions: readonly SessionExtent[]): Promise<Recording[]> {
  return (await loadStreams(db, sessions)).map((streams) => ({ streams, typing: repair(streams) }));
}
