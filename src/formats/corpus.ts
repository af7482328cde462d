import { isDeepStrictEqual } from "node:util";
import { repair } from "../engine/keystrokes/repair.js";
import type { LabeledTyping } from "../engine/keystrokes/types.js";
import { InputError } from "./input-error.js";
import { type ReadOptions, readSessions } from "./read-sessions.js";
import { getStartTime } from "./shared/sessions/streams.js";

interface CorpusEntry {
  typing: LabeledTyping;
  path: string;
  startTime: number | undefined;
}

/**
 * Reads and repairs every session of the files and directories at `paths`, in the order of the sessions' last rows.
 * As in an import, a session that occurs twice is taken once, and is a failure if the two differ.
 */
export async function readCorpus(
  paths: string | readonly string[],
  options: ReadOptions = {},
): Promise<LabeledTyping[]> {
  const entryByName = new Map<string, CorpusEntry>();
  for await (const { user, session: name, fallbackSession, streams, path } of readSessions([paths].flat(), options)) {
    const startTime = getStartTime(streams);
    const namesake = entryByName.get(JSON.stringify([user, name]));
    const session = namesake && namesake.startTime !== startTime ? (fallbackSession ?? name) : name;
    const key = JSON.stringify([user, session]);
    const typing = { user, session, ...repair(streams) };
    const earlier = entryByName.get(key);
    if (!earlier) entryByName.set(key, { typing, path, startTime });
    else if (isDeepStrictEqual(earlier.typing, typing)) options.onSkipped?.("copies of a session", path);
    else {
      const reason = `session ${JSON.stringify(`${user}/${session}`)} is also in ${earlier.path}, with other keystrokes.`;
      const error = new InputError(path, null, reason);
      if (!options.onFailure) throw error;
      options.onFailure(error);
    }
  }
  if (entryByName.size === 0 && !options.onFailure)
    throw new InputError(String(paths), null, "the directory contains no file of a known format.");
  return [...entryByName.values()].map(({ typing }) => typing);
}
