import type { Edit } from "../../engine/keystrokes/types.js";
import { isMouseButton } from "../shared/keys/key-names.js";
import { type KeyIdentity, parseKey, UNKNOWN_KEY_CATEGORY } from "../shared/keys/key-identity.js";
import { markMaskedKeystrokes } from "../shared/keys/masked-keys.js";
import { toEdits } from "./edits.js";
import { mergeAutoRepeats } from "../shared/sessions/auto-repeats.js";
import { scanSessions } from "../shared/sessions/scan-sessions.js";
import { sortByPress, toKeyEvents, toSingleStream } from "../shared/sessions/streams.js";
import type { Row } from "../shared/table/delimited-text.js";
import {
  applyColumnOptions,
  findHeader,
  createLayout,
  scoreHeaderMatch,
  type TableLayout,
} from "../shared/table/header.js";
import { TableReader } from "../shared/table/table-reader.js";
import { TimeUnitDetector } from "../shared/table/time-unit.js";
import type { FileFormat, ImportedSession, SessionRow, SourceFile } from "../types.js";
import { EventIdChecker } from "./event-ids.js";

const COLUMNS = ["DownEventID", "DownTime", "UpTime", "DownEvent", "Cursorposition", "TextChange", "Activity"] as const;
type Column = (typeof COLUMNS)[number] | "user" | "session";

/** Kaggle's edition has the same titles in snake case, except `event_id`, and an `id` for each essay. */
const LAYOUT: TableLayout<Column> = {
  titles: { ...createLayout(COLUMNS).titles, DownEventID: ["downeventid", "eventid"], user: ["id"], session: ["id"] },
  optionalColumns: ["user", "session"],
};

const KAGGLE_MASK_CODE = "KeyQ";
const REPLACEMENT_CHARACTER = "\ufffd";
const UNKNOWN_KEY: KeyIdentity = { key: "Unidentified" };
const CHARACTER_BY_CODE: Record<string, string> = { Space: " ", Enter: "\n" };

/** A keystroke, or a mouse click if `key` is undefined. */
interface Action extends SessionRow {
  id: number;
  key: KeyIdentity | undefined;
  press: number;
  release: number | null;
  edits: Edit[];
}

/**
 * The logs of Tian, Crossley and Van Waes (2025), one essay per file, and their edition for Kaggle's "Linking Writing
 * Processes to Writing Quality", with all essays in one file. Some files contain Windows-1252 bytes.
 */
export const KLICKE_FORMAT: FileFormat = {
  name: "klicke",
  scoreMatch: (prefix) => scoreHeaderMatch(prefix, LAYOUT),
  async *readSessions(source) {
    const header = findHeader(source, applyColumnOptions(LAYOUT, source.tableOptions));
    const table = new TableReader(source.path, header, { isLenient: true });
    const keyByName = new Map<string, KeyIdentity | undefined>();
    const detector = new TimeUnitDetector();
    const idChecker = new EventIdChecker(source.path);
    const sessions = await scanSessions(
      source,
      (passSource) => table.readRows(passSource, (row) => readRow(passSource, table, keyByName, row)),
      (action) => {
        detector.addKeystroke(action);
        idChecker.checkRow(action);
      },
    );
    idChecker.checkSessionCount();
    detector.detect(source.path, "ms");
    for await (const actions of sessions) yield toSession(source, actions);
  },
};

function toSession(source: SourceFile, actions: Action[]): ImportedSession {
  const [{ user, session }] = actions.sort((a, b) => a.id - b.id);
  const rows = actions.flatMap(({ key, press, release }) => (key ? [{ key, press, release }] : []));
  markMaskedKeystrokes(source, sortByPress(rows), KAGGLE_MASK_CODE);
  const keystrokes = mergeAutoRepeats(rows);
  const edits = actions.flatMap((action) => action.edits);
  return { user, session, streams: toSingleStream({ events: toKeyEvents(keystrokes), edits }) };
}

function readRow(
  source: SourceFile,
  table: TableReader<Column>,
  keyByName: Map<string, KeyIdentity | undefined>,
  row: Row,
): Action {
  const name = table.getCell(row, "DownEvent");
  const text = table.readText(row, "TextChange");
  if (!keyByName.has(name)) keyByName.set(name, parseKeyName(name));
  const key = keyByName.get(name);
  if (!key) source.reportSkipped("mouse events");
  if ((name + text).includes(REPLACEMENT_CHARACTER))
    source.reportSkipped("characters that aren't UTF-8 (try --encoding windows-1252)");
  else if (key === UNKNOWN_KEY) source.reportSkipped(UNKNOWN_KEY_CATEGORY);

  const press = table.readTime(row, "DownTime");
  const edits = toEdits({
    time: press,
    activity: table.getCell(row, "Activity"),
    text,
    caret: table.readWholeNumber(row, "Cursorposition"),
    character: key?.key ?? CHARACTER_BY_CODE[key?.code ?? ""],
  });
  const { user, session } = table.readSessionName(row, source);
  return {
    line: row.line,
    user,
    session,
    id: table.readWholeNumber(row, "DownEventID"),
    key,
    press,
    release: table.readOptionalTime(row, "UpTime"),
    edits: edits ?? table.throwInputError(row, "Activity is unknown, or TextChange is invalid for it."),
  };
}

/** Returns undefined for a mouse button. */
function parseKeyName(name: string): KeyIdentity | undefined {
  if (isMouseButton(name)) return undefined;
  return name.includes(REPLACEMENT_CHARACTER) ? UNKNOWN_KEY : (parseKey(name) ?? UNKNOWN_KEY);
}
