// The same simulated typing, "Hi to", in each format.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { compose } from "../../src/engine/composition/compose.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { toCell } from "../../src/formats/event-export/cells.js";
import { EVENT_COLUMNS } from "../../src/formats/event-export/records.js";
import { toRecords } from "../../src/formats/event-export/sessions.js";
import { readSessions } from "../../src/formats/read-sessions.js";

export const KEYS = [
  { code: "ShiftLeft", key: "Shift", keyCode: 16, windows: "LSHIFT", press: 1000, release: 1210 },
  { code: "KeyH", key: "H", keyCode: 72, windows: "H", press: 1100, release: 1185 },
  { code: "KeyI", key: "i", keyCode: 73, windows: "I", press: 1300, release: 1420 },
  { code: "Space", key: " ", keyCode: 32, windows: "SPACE", press: 1400, release: 1475 },
  { code: "KeyT", key: "t", keyCode: 84, windows: "T", press: 2650, release: 2741 },
  { code: "KeyO", key: "o", keyCode: 79, windows: "O", press: 2800, release: 2903 },
];
export const TIMINGS = KEYS.map(({ code, press, release }) => [code, press, release]);
export const EVENTS = KEYS.flatMap((key) => [
  { ...key, isDown: true, time: key.press },
  { ...key, isDown: false, time: key.release },
]).sort((a, b) => a.time - b.time);

export const joinRows = (rows, delimiter = ",") => rows.map((row) => `${row.join(delimiter)}\n`).join("");

/** Each of `extraItems` is a row `[DownEvent, Cursorposition, TextChange, Activity]`. */
export function buildKlickeCsv(extraItems = []) {
  const typed = KEYS.map(({ key, press, release }, caret) => [
    ...[press, release, key === " " ? "Space" : key, caret],
    ...(caret === 0 ? ["NoChange", "Nonproduction"] : [key, "Input"]),
  ]);
  const rows = [...typed, ...extraItems.map((row, index) => [4000 + 500 * index, 4090 + 500 * index, ...row])];
  const header = ["", "DownEventID", "DownTime", "UpTime", "DownEvent", "Cursorposition", "TextChange", "Activity"];
  return `${Papa.unparse([header, ...rows.map((row, index) => [index + 1, index + 1, ...row])], { quotes: true })}\r\n`;
}

const toXmlElements = (values) => Object.entries(values).map(([name, value]) => `<${name}>${value}</${name}>`);
export const buildLogEvent = (type, values) =>
  `<event type="${type}"><part>\n${toXmlElements(values).join("\n")}\n</part></event>\n`;

export function buildInputlogXml(extraItems = "") {
  const typed = KEYS.map(({ key, windows, press, release }, index) =>
    buildLogEvent("keyboard", {
      ...{ position: Math.max(0, index - 1), replay: index > 0 ? "True" : "False" },
      ...{ startTime: press, endTime: release, key: `VK_${windows}`, value: index > 0 ? key : "" },
      keyboardstate: key === "H" ? "<key>VK_LSHIFT</key>" : "",
    }),
  );
  const metadata = "<session><entry><key>Participant</key><value>ana</value></entry></session>";
  return `<?xml version="1.0" encoding="utf-8"?>\n<log>\n${metadata}\n${typed.join("")}${extraItems}</log>\n`;
}

export const buildCursiveRecords = (extraItems = []) =>
  [
    ...EVENTS.map(({ key, keyCode, isDown, time }) => ({
      ...{ event: isDown ? "keyDown" : "keyUp", key, keyCode, unixTimestamp: time },
    })),
    ...extraItems,
  ].map((entry) => ({ personId: 7, resourceId: 31, courseId: 2, ...entry }));

const CMU_KEYS = ["period", "t", "i", "e", "five", "Shift.r", "o", "a", "n", "l", "Return"];
export const CMU_TABLE = joinRows([
  [
    ...["subject", "sessionIndex", "rep"],
    ...CMU_KEYS.flatMap((key, index) => [
      `H.${key}`,
      ...(index < 10 ? ["DD", "UD"].map((kind) => `${kind}.${key}.${CMU_KEYS[index + 1]}`) : []),
    ]),
  ],
  ...[1, 2].map((rep) => ["s001", 1, rep, ...Array(10).fill([0.0901, 0.2003, 0.1102]).flat(), 0.07]),
]);

const events = EVENTS.map(({ code, isDown, time }) => ({ type: isDown ? "DOWN" : "UP", time, code }));
const edits = [{ time: 3000, inputType: "insertFromPaste", position: 5, removed: 0, text: " =a,\n" }];
const streams = [{ id: "tab", device: { touch: false }, batches: [{ number: 0, events, edits, focusLosses: [3500] }] }];
const records = toRecords({ user: "ana", session: "essay", course: "history", streams });
const columns = Object.keys(EVENT_COLUMNS);

/** Maps each file name to its expected format and its content. */
export const SAMPLES = {
  "table.csv": [
    "keystroke-table",
    joinRows([["user", "session", "code", "press", "release"], ...TIMINGS.map((row) => ["ana", 1, ...row])]),
  ],
  "events.csv": [
    "event-table",
    joinRows([["key", "direction", "time"], ...EVENTS.map(({ windows, isDown, time }) => [windows, +!isDown, time])]),
  ],
  "9_keystrokes.txt": [
    "aalto",
    joinRows(
      [
        ["PARTICIPANT_ID", "TEST_SECTION_ID", "SENTENCE", "PRESS_TIME", "RELEASE_TIME", "LETTER", "KEYCODE"],
        ...KEYS.toReversed().map(({ press, release, keyCode }) => [9, 40, '"Hi to', press, release, "", keyCode]),
      ],
      "\t",
    ),
  ],
  "essay.csv": ["klicke", buildKlickeCsv()],
  "log.idfx": ["inputlog", buildInputlogXml()],
  "attempt.json": ["cursive", JSON.stringify(buildCursiveRecords(), null, 1)],
  "password.csv": ["cmu", CMU_TABLE],
  "export.jsonl": ["keywitness", joinRows(records.map((record) => [JSON.stringify(record)]))],
  "export.csv": [
    "keywitness",
    `${Papa.unparse([columns, ...records.map((record) => columns.map((column) => toCell(record[column])))])}\r\n`,
  ],
};

export const getSample = (name) => SAMPLES[name][1];

export const getImportFixturePath = (name) =>
  fileURLToPath(new URL(`../fixtures/import-formats/${name}`, import.meta.url));
export const readImportFixture = (name) => readFileSync(getImportFixturePath(name), "utf8");

/** Returns functions that write a file to a temporary directory and read its sessions or reconstruct its text. */
export function useSampleReader() {
  const directory = mkdtempSync(join(tmpdir(), "keywitness-import-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  async function readSample(name, content, options = {}) {
    writeFileSync(join(directory, name), content);
    const result = { sessions: [], format: null, skipped: [] };
    const listeners = {
      onFile: (format) => (result.format = format),
      onSkipped: (category) => result.skipped.push(category),
    };
    for await (const session of readSessions([join(directory, name)], { ...listeners, ...options })) {
      result.sessions.push(session);
    }
    return result;
  }
  async function composeSample(name, content) {
    const { sessions, skipped } = await readSample(name, content);
    const [{ streams }] = sessions;
    return { ...compose(streams, repair(streams), null), skipped };
  }

  /** Returns the repaired typing of the file's first session. */
  async function repairSample(name, content, options = {}) {
    const { sessions, skipped } = await readSample(name, content, options);
    return { ...repair(sessions[0].streams), skipped };
  }

  return { readSample, composeSample, repairSample };
}
