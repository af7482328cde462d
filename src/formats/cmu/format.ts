import type { KeyIdentity } from "../shared/keys/key-identity.js";
import { toKeyEvents, toSingleStream, type ImportedKeystroke } from "../shared/sessions/streams.js";
import { SessionMap } from "../shared/sessions/session-map.js";
import { SpellingChecker } from "../shared/sessions/spelling-checker.js";
import { isSummaryLabel } from "../shared/table/cells.js";
import type { Row } from "../shared/table/delimited-text.js";
import { findHeader, createLayout, scoreHeaderMatch } from "../shared/table/header.js";
import { TableReader } from "../shared/table/table-reader.js";
import { toMilliseconds } from "../shared/table/time-unit.js";
import { scanSessions } from "../shared/sessions/scan-sessions.js";
import type { FileFormat, SessionRow } from "../types.js";

const PHRASE_ID = "cmu-password";

/** The keys of `.tie5Roanl` and Return, by their names in the column titles. The table has no times for Shift. */
const PHRASE_KEYS: [string, KeyIdentity][] = [
  ["period", { code: "Period" }],
  ...[..."tie"].map(createLetterKey),
  ["five", { code: "Digit5" }],
  ["Shift.r", { code: "KeyR", modifiers: ["SHIFT"] }],
  ...[..."oanl"].map(createLetterKey),
  ["Return", { code: "Enter" }],
];
const HOLD_COLUMNS = PHRASE_KEYS.map(([name]) => `H.${name}`);
/** Press-to-press latencies. The UD columns are redundant: they follow from these and the hold times. */
const LATENCY_COLUMNS = PHRASE_KEYS.slice(1).map(([name], index) => `DD.${PHRASE_KEYS[index][0]}.${name}`);
const LAYOUT = createLayout(["subject", "sessionIndex", "rep", ...HOLD_COLUMNS, ...LATENCY_COLUMNS]);

/** The longest hold time in the published table is 2 s. A value above this limit indicates another unit. */
const MAX_HOLD_SECONDS = 10;

type AttemptRow = SessionRow & { keystrokes: ImportedKeystroke[] };

/** The password table of Killourhy and Maxion (2009). Each row is a session. */
export const CMU_FORMAT: FileFormat = {
  name: "cmu",
  scoreMatch: (prefix) => scoreHeaderMatch(prefix, LAYOUT),
  async *readSessions(source) {
    const table = new TableReader(source.path, findHeader(source, LAYOUT));
    const spellingChecker = new SpellingChecker(source.path);
    const rowCounts = new SessionMap(() => ({ rowCount: 0 }));
    const sessions = await scanSessions(
      source,
      (passSource) => table.readRows(passSource, (row) => readRow(table, row)),
      (row) => {
        spellingChecker.checkRow(row);
        if (rowCounts.getOrCreate(row).rowCount++ > 0)
          table.throwInputError(row, "an earlier row has the same subject, sessionIndex and rep.");
      },
    );
    for await (const [{ user, session, keystrokes }] of sessions) {
      yield { user, session, phraseId: PHRASE_ID, streams: toSingleStream({ events: toKeyEvents(keystrokes) }) };
    }
  },
};

function createLetterKey(name: string): [string, KeyIdentity] {
  return [name, { code: `Key${name.toUpperCase()}` }];
}

function readRow(table: TableReader<string>, row: Row): AttemptRow {
  const user = table.readName(row, "subject");
  if (isSummaryLabel(user)) table.throwInputError(row, "this is a row of totals. Remove it.");
  let press = 0;
  const keystrokes = PHRASE_KEYS.map(([, key], index) => {
    if (index > 0) press += table.readTime(row, LATENCY_COLUMNS[index - 1]);
    const hold = table.readTime(row, HOLD_COLUMNS[index]);
    if (hold > MAX_HOLD_SECONDS)
      table.throwInputError(
        row,
        `${HOLD_COLUMNS[index]} exceeds the maximum hold time of ${MAX_HOLD_SECONDS} seconds.`,
      );
    return { key, press: toMilliseconds(press, "s"), release: toMilliseconds(press + hold, "s") };
  });
  const session = `${table.readWholeNumber(row, "sessionIndex")}-${table.readWholeNumber(row, "rep")}`;
  return { line: row.line, user, session, keystrokes };
}
