import { gzipSync } from "node:zlib";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { FORMATS } from "../../src/formats/registry.js";
import { getTypedText, listKeystrokeTimes } from "../support/engine/key-events.js";
import {
  buildCursiveRecords,
  buildInputlogXml,
  buildKlickeCsv,
  buildLogEvent,
  getSample,
  SAMPLES,
  TIMINGS,
  useSampleReader,
} from "../support/format-samples.js";

const { readSample, composeSample } = useSampleReader();

const PASTE = " and a long passage from elsewhere";

test("every format has a sample", () => {
  expect(new Set(Object.values(SAMPLES).map(([format]) => format))).toEqual(new Set(FORMATS.map(({ name }) => name)));
});

describe.each([
  ["table.csv", "ana", "1"],
  ["events.csv", "events", "events"],
  ["9_keystrokes.txt", "9", "40"],
  ["essay.csv", "essay", "essay"],
  ["log.idfx", "ana", "log"],
  ["attempt.json", "7", "31"],
  ["export.jsonl", "ana", "essay"],
  ["export.csv", "ana", "essay"],
])("%s", (name, user, session) => {
  test.each([
    ["as it is", (content) => content],
    ["gzipped", gzipSync],
    ["from Windows", (content) => `\ufeff${content.replace(/\r?\n/g, "\r\n")}`],
  ])("%s is detected and yields its keystrokes", async (_, transform) => {
    const { sessions, format } = await readSample(name, transform(getSample(name)));
    expect([format, sessions]).toMatchObject([SAMPLES[name][0], [{ user, session }]]);
    const typing = repair(sessions[0].streams);
    expect([getTypedText(typing), listKeystrokeTimes(typing)]).toEqual(["Hi to", TIMINGS]);
  });
});

describe("text that was not typed", () => {
  const pastedFraction = PASTE.replaceAll(" ", "").length / `Hito${PASTE}`.replaceAll(" ", "").length;
  const end = 5 + PASTE.length;
  const pasted = { event: "Paste", key: "v", unixTimestamp: 4000, pastedContent: PASTE };

  test.each([
    ["KLiCKe", buildKlickeCsv([["Rightclick", end, PASTE, "Paste"]]), "PASTED"],
    ["Inputlog", buildInputlogXml(buildLogEvent("insert", { position: end, before: PASTE, after: "" })), "PASTED"],
    [
      "Inputlog's replacement",
      buildInputlogXml(buildLogEvent("replacement", { start: 5, end: 5, newtext: PASTE })),
      "PASTED",
    ],
    ["Cursive", JSON.stringify(buildCursiveRecords([{ ...pasted, rePosition: end }])), "PASTED"],
    ["Cursive with no caret", JSON.stringify(buildCursiveRecords([pasted])), "PASTED"],
    [
      "an assistant",
      JSON.stringify(buildCursiveRecords([{ event: "aiInsert", unixTimestamp: 4000, aiContent: PASTE }])),
      "UNRECORDED",
    ],
  ])("is kept from %s", async (_, content, origin) => {
    const { text, shares, accountedFor } = await composeSample("file", content);
    expect(text).toBe(`Hi to${PASTE}`);
    expect(shares[origin]).toBeCloseTo(pastedFraction);
    expect(accountedFor).toBeCloseTo(1 - pastedFraction);
  });

  test("is reported where the file doesn't contain it", async () => {
    const keys = { startTime: 4000, endTime: 0, key: "VK_V", value: "&#x16;", keyboardstate: "<key>VK_LCONTROL</key>" };
    for (const content of [
      buildInputlogXml(buildLogEvent("keyboard", keys)),
      JSON.stringify(buildCursiveRecords([{ ...pasted, pastedContent: null }])),
    ]) {
      expect((await readSample("file", content)).skipped).toEqual(["pastes whose text was not logged"]);
    }
  });
});

test.each([
  ["events.csv", "I,1,1420", "I,2,1420", ", line 8: direction is none of"],
  ["events.csv", "direction", "way", ", line 1: no column is named direction."],
  ["events.csv", /^([HIT]),(.)/gm, (_, key, digit) => `${key},${1 - digit}`, ": it is unclear whether 0 or 1"],
  ["9_keystrokes.txt", "2650", "1.47195E+12", ", line 3: PRESS_TIME has lost digits"],
  ["9_keystrokes.txt", "\t72", "\tH", ", line 6: KEYCODE is not a whole number."],
  ["essay.csv", '"t","Input"', '"t","Typed"', ", line 6: Activity is unknown"],
  ["essay.csv", "TextChange", "Change", ", line 1: no column is named TextChange."],
  ["log.idfx", "1300", "soon", ", line 22: <startTime> is missing or not a whole number."],
  ["log.idfx", "</log>\n", "", ", line 58: the log is truncated"],
  ["log.idfx", "</event>", "", ", line 13: an event begins before the last one has ended."],
  ["attempt.json", "1100", '"soon"', ", line 19: record 2 has no valid unixTimestamp."],
  ["attempt.json", '"H"', "H", ", line 16: the JSON is malformed or truncated."],
  ["attempt.json", /\]$/, "", ", line 110: the JSON is malformed or truncated."],
  ["password.csv", "s001,1,2", "s001,1,1", ", line 3: an earlier row has the same subject"],
  ["password.csv", "0.0901", "90.1", ", line 2: H.period exceeds the maximum hold time of 10 seconds."],
  ["export.jsonl", /.*\n$/, "", ", line 1: the session that begins here was exported with 16 rows, but has 15."],
  ["export.csv", /.*SESSION.*\r\n/, "", ", line 2: the session that begins here has no SESSION row."],
  ["password.csv", "s001,1,2", "Total,1,2", ", line 3: this is a row of totals."],
  ["export.csv", "1100", '"1,100"', ", line 5: time may have a thousands separator."],
  ["export.csv", "device", "hardware", ", line 1: no column is named device."],
  ["export.csv", "1100", "soon", ", line 5: the row has no valid time."],
  ["table.csv", /[^]*/, "Dear colleague,\nhere is the data.\n", ": its format is none of keywitness, inputlog,"],
])("%s with %s changed is rejected with the line and the reason", async (name, pattern, replacement, reason) => {
  await expect(readSample(name, getSample(name).replace(pattern, replacement))).rejects.toThrow(name + reason);
});

test.each([
  ["9_keystrokes.txt", "IDs as pandas writes them", (content) => content.replaceAll("9\t40", "9.0\t40.0")],
  ["essay.csv", "a space after each comma", (content) => content.replaceAll('"', "").replaceAll(",", ", ")],
  ["export.jsonl", "its lines in an array", (content) => `[${content.trim().split("\n")}]`],
])("%s with %s yields the same sessions", async (name, _, transform) => {
  expect(await readSample(name, transform(getSample(name)))).toEqual(await readSample(name, getSample(name)));
});

test("a file in another encoding is rejected unless the encoding is specified", async () => {
  const bytes = Buffer.from(`\ufeff${getSample("table.csv")}`, "utf16le");
  await expect(readSample("table.csv", bytes)).rejects.toThrow("name its encoding with --encoding.");
  expect((await readSample("table.csv", bytes, { encoding: "utf-16le" })).sessions).toHaveLength(1);
  await expect(readSample("table.csv", bytes, { encoding: "runes" })).rejects.toThrow("is not a supported encoding.");
});
