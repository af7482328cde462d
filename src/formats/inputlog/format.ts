import { InputError } from "../input-error.js";
import { readElements } from "./elements.js";
import { SessionBuilder } from "./session-builder.js";
import { mergeAutoRepeats } from "../shared/sessions/auto-repeats.js";
import { type ImportedKeystroke, sortByPress, toKeyEvents, toSingleStream } from "../shared/sessions/streams.js";
import type { FileFormat, SourceFile } from "../types.js";

/** ScriptLog doesn't record releases, and exports every key with this hold time. */
const PLACEHOLDER_HOLD_MS = 5;
const MIN_PLACEHOLDER_FRACTION = 0.9;

/** The `.idfx` files of Inputlog and ScriptLog, one session per file. */
export const INPUTLOG_FORMAT: FileFormat = {
  name: "inputlog",
  scoreMatch: ({ text }) =>
    Number(/^\s*</.test(text) && /<log[\s>]/.test(text) && /<(?:meta|session)>|winlog/.test(text)),
  async *readSessions(source) {
    const builder = new SessionBuilder(source);
    for await (const elements of readElements(source)) for (const element of elements) builder.addElement(element);
    const { participant, keystrokes, edits, focusLosses } = builder;
    if (keystrokes.length + edits.length === 0)
      throw new InputError(source.path, null, "the file contains no keystrokes or edits.");
    const events = toKeyEvents(resolveReleases(source, sortByPress(keystrokes)));
    const streams = toSingleStream({ events, edits, focusLosses });
    yield { user: participant || source.nameFromPath.user, session: source.nameFromPath.session, streams };
  },
};

/** Removes placeholder holds, which the engine would take for a touch keyboard's, or else merges auto-repeats. */
function resolveReleases(source: SourceFile, keystrokes: ImportedKeystroke[]): ImportedKeystroke[] {
  const placeholderCount = keystrokes.filter(({ press, release }) => release === press + PLACEHOLDER_HOLD_MS).length;
  if (placeholderCount < MIN_PLACEHOLDER_FRACTION * keystrokes.length) return mergeAutoRepeats(keystrokes);
  return keystrokes.map((keystroke) => {
    source.reportSkipped(`hold times that are a placeholder of ${PLACEHOLDER_HOLD_MS} ms, as in ScriptLog's files`);
    return { ...keystroke, release: null };
  });
}
