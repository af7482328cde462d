import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readCorpus } from "../../../src/formats/corpus.js";
import { InputError } from "../../../src/formats/input-error.js";
import { readSessions } from "../../../src/formats/read-sessions.js";
import { getTypedText, listKeystrokeTimes } from "../../support/engine/key-events.js";

const directory = mkdtempSync(join(tmpdir(), "keywitness-table-"));
const path = join(directory, "table.csv");
afterAll(() => rmSync(directory, { recursive: true }));

type Row = (string | number)[];
const HEADER = ["user", "session", "code", "press", "release"];
const ROWS: [string, string, string, number, number][] = [
  ["007", "0", "KeyH", 0, 120],
  ["007", "0", "KeyI", 100, 190],
  ["007", "0", "Space", 1003, 1101],
  ["007", "1", "KeyO", 10, 95],
  ["Zoë", "0", "KeyN", 5, 85],
  ["Zoë", "0", "KeyO", 2150, 2233],
];

const buildTable = (rows: Row[], delimiter = ",") => rows.map((row) => `${row.join(delimiter)}\n`).join("");
const VALID_TABLE = buildTable([HEADER, ...ROWS]);
const mapTimes = (formatTime) =>
  ROWS.map(([user, session, code, ...times]) => [user, session, code, ...times.map(formatTime)]);

async function readTable(content: string | Uint8Array) {
  writeFileSync(path, content);
  return (await readCorpus(path)).sort((a, b) => `${a.user} ${a.session}`.localeCompare(`${b.user} ${b.session}`));
}

const toRows = (corpus) =>
  corpus.flatMap((typing) => listKeystrokeTimes(typing).map((row) => [typing.user, typing.session, ...row]));

test.each<[string, string | Uint8Array]>([
  ["nothing unusual", VALID_TABLE],
  ["gzip", gzipSync(VALID_TABLE)],
  ["a byte-order mark and CRLF", `\ufeff${VALID_TABLE.replaceAll("\n", "\r\n")}`],
  ["CR line ends", VALID_TABLE.replaceAll("\n", "\r")],
  ["no last line end", VALID_TABLE.trimEnd()],
  ["tabs", buildTable([HEADER, ...ROWS], "\t")],
  ["padding", buildTable([HEADER, ...ROWS], " , ")],
  ["quotes and CRLF", VALID_TABLE.replace(/[^,\n]+/g, '"$&"').replaceAll("\n", "\r\n")],
  ["title and blank rows", `sep=,\nTyping study, spring\n\n${VALID_TABLE},,,,\n\n`],
  ["a repeated header", buildTable([HEADER, ...ROWS.slice(0, 2), HEADER, ...ROWS.slice(2)])],
  [
    "other names, order and columns",
    buildTable([
      ["Key up (ms)", "KeyDown", "Key", "Sitting", "User ID", "note"],
      ...ROWS.map((row) => [...row.toReversed(), '"a,\nb"']),
    ]),
  ],
  ["seconds", buildTable([HEADER, ...mapTimes((time) => time / 1000)])],
  ["seconds with decimal commas", buildTable([HEADER, ...mapTimes((time) => `${time / 1000}`.replace(".", ","))], ";")],
  ["nanoseconds", buildTable([HEADER, ...mapTimes((time) => time * 1e6)])],
  ["exponents", buildTable([HEADER, ...mapTimes((time) => time.toExponential(6))])],
  ["rows sorted by key", buildTable([HEADER, ...ROWS.toSorted((a, b) => b[2].localeCompare(a[2]))])],
  ["a name with one decomposed accent", VALID_TABLE.replace("ë", "e\u0308")],
  ["codes in capitals", VALID_TABLE.replace(/Key.|Space/g, (code) => code.toUpperCase())],
  ["characters for codes", VALID_TABLE.replaceAll("Key", "").replace("Space", " ")],
  [
    "key codes",
    VALID_TABLE.replace("code", "keyCode")
      .replace(/Key(.)/g, (_, key) => key.charCodeAt(0))
      .replace("Space", "32"),
  ],
])("a table with %s yields its keystrokes", async (_, content) => {
  expect(toRows(await readTable(content))).toEqual(ROWS);
});

test("a row whose release is missing or too early keeps its press", async () => {
  const corpus = await readTable(`${VALID_TABLE}x,0,KeyL,100,\nx,0,KeyL,200,0\nx,0,KeyL,300,NA\n`);
  expect(listKeystrokeTimes(corpus[2])).toEqual([100, 200, 300].map((press) => ["KeyL", press, null]));
  expect(getTypedText(corpus[0])).toBe("hi ");
});

test.each<[string | Uint8Array, string]>([
  ["", ": the file is empty."],
  [buildTable([HEADER]), ": there are no rows below the header."],
  [VALID_TABLE.replace("release", "hold"), ", line 1: no column is named release."],
  [VALID_TABLE.replace("release", "release,Press"), ", line 1: two columns are named press."],
  [VALID_TABLE.replace("press,release", "press_s,release_ms"), ", line 1: press and release are in different units."],
  [`${VALID_TABLE}a,0,KeyQ,1\n`, ", line 8: the table has 5 columns, but this row has 4 cells."],
  [`${VALID_TABLE}a,0,KeyQ,1,5,2,5\n`, ", line 8: the table has 5 columns, but this row has 7 cells."],
  [`${VALID_TABLE}"a\nb",0,KeyQ,1,90\n,0,KeyQ,1,90\n`, ", line 10: user is missing."],
  [`${VALID_TABLE}a,#REF!,KeyQ,1,90\n`, ", line 8: session is missing."],
  [`${VALID_TABLE}Total,1,,3268,3824\n`, ", line 8: this is a row of totals."],
  [`${VALID_TABLE}Total,1,512,3268,3824\n`, ", line 8: this is a row of totals."],
  [VALID_TABLE.replace(/Key(.)/g, (_, key) => key.charCodeAt(0)), ", line 2: the keys are numbers. Use --key-codes"],
  [VALID_TABLE.replace(/Key(.)/g, "taste-$1"), ", line 2: most keys are neither a character nor a known name."],
  [
    buildTable([HEADER, ...ROWS.map((row) => [...row.slice(0, 4), row[3] + 2])]),
    ": too few releases follow their press",
  ],
  [`${VALID_TABLE}a,0,KeyQ,,90\n`, ", line 8: press is missing."],
  [`${VALID_TABLE}a,0,1,90,KeyQ\n`, ", line 8: release is not a plain number."],
  [`${VALID_TABLE}ZOË,1,KeyQ,1,90\n`, ", line 8: user differs from line 6's only in case or width."],
  [`${VALID_TABLE}a,0,"KeyQ,1,90\n`, ", line 8: a quotation mark is misplaced or never closed."],
  [`${VALID_TABLE}a,0,"${"KeyQ,1,90\n".repeat(200_000)}`, ", line 8: the row has over 1000000 characters."],
  [
    buildTable([HEADER, ...mapTimes((time) => time.toLocaleString("de"))], ";"),
    ", line 4: times seem to have thousands",
  ],
  [buildTable([HEADER, ...mapTimes((time) => time * 1000)]), ": the hold times are too long for ms."],
  [buildTable([HEADER, ...mapTimes(() => "1.7E+12")]), ", line 2: press has lost digits"],
  [buildTable([HEADER, ...mapTimes(() => 5)]), ": too few releases follow their press to tell the unit"],
  [VALID_TABLE.replace("press", "press (s)"), ": times should be in s, but the hold times look like ms."],
  [Buffer.from(VALID_TABLE, "latin1"), ": it is not UTF-8 text."],
  [gzipSync(VALID_TABLE).subarray(0, 60), ": the gzip data is truncated."],
])(
  "bad table %# is rejected before any session, with its line and reason and without its keys",
  async (content, reason) => {
    writeFileSync(path, content);
    const error = await readSessions([path])
      .next()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(path + reason);
    expect(error.message).not.toContain("KeyQ");
  },
);

test("a path with no typing is rejected", async () => {
  await expect(readCorpus(join(directory, "absent"))).rejects.toThrow("absent: there is no such file.");
  const emptyDirectory = mkdtempSync(join(directory, "empty-"));
  await expect(readCorpus(emptyDirectory)).rejects.toThrow("the directory contains no file of a known format.");
});

describe("a large table", () => {
  const rows = Array.from({ length: 60_000 }, (_, row) => [
    `é${Math.floor(row / 600)}`,
    "0",
    "KeyA",
    row * 200,
    row * 200 + 90,
  ]);
  const content = buildTable([HEADER, ...rows.map(([user, ...rest]) => [`"${user}"`, ...rest])]);

  test("yields its first session long before the second pass ends, and reports progress to the end", async () => {
    writeFileSync(path, content);
    const progressFractions: number[] = [];
    const sessions: [number, number][] = [];
    for await (const { streams } of readSessions([path], {
      onProgress: (done, total) => progressFractions.push(done / total),
    })) {
      sessions.push([streams[0].batches[0].events.length, progressFractions.at(-1)]);
    }
    expect(sessions.map(([events]) => events)).toEqual(Array(100).fill(1200));
    expect(sessions[0][1]).toBeLessThan(0.75);
    expect(progressFractions).toEqual(progressFractions.toSorted((a, b) => a - b));
    expect(progressFractions.at(-1)).toBe(1);
  });

  test("is rejected if it grows while being read", async () => {
    writeFileSync(path, content);
    const sessions = readSessions([path]);
    await sessions.next();
    appendFileSync(path, "late,0,KeyA,0,90\n");
    const readRemainingSessions = async () => {
      while (!(await sessions.next()).done);
    };
    await expect(readRemainingSessions()).rejects.toThrow("the file changed while it was being read.");
  });
});
