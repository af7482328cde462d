import { getTypedText, listKeystrokeTimes } from "../../support/engine/key-events.js";
import { joinRows, readImportFixture, useSampleReader } from "../../support/format-samples.js";

const { readSample, repairSample } = useSampleReader();

const repairFixture = (name, options = {}) => repairSample(name, readImportFixture(name), options);
const listCodes = ({ keystrokes }) => keystrokes.map(({ code }) => code);
const buildTable = (title, keys) =>
  joinRows([[title, "press", "release"], ...keys.map((key, index) => [key, 200 * index, 200 * index + 90])]);

test("BB-MAS's numpad keys are read, and its blank key is counted as unidentified", async () => {
  const typing = await repairFixture("bb-mas.csv");
  expect(getTypedText(typing)).toBe("Hi, all7.");
  expect(listCodes(typing).slice(-3)).toEqual(["Numpad7", "NumpadDecimal", "Unidentified"]);
  expect(typing.quality.unidentifiedPresses).toBe(1);
  expect(typing.skipped).toEqual(Array(2).fill(expect.stringContaining("blank or unknown")));
});

test("POHMM's titles and key names are read, and Shift gives its lowercase labels their case", async () => {
  const typing = await repairFixture("pohmm.csv");
  expect([getTypedText(typing), typing.skipped]).toEqual(["Hi, all]", []]);
  expect(listKeystrokeTimes(typing).at(-1)).toEqual(["BracketRight", 1380000002400, 1380000002480]);
});

test("pynput's log is read without a header, in nanoseconds, with its unquoted comma", async () => {
  const typing = await repairFixture("pynput.txt");
  expect([getTypedText(typing), typing.skipped]).toEqual(['Hi, all"1', []]);
  expect(listKeystrokeTimes(typing)[0]).toEqual(["ShiftRight", 1655039946000, 1655039946210]);
});

test.each([
  [String.raw`'\x03'`, "KeyC"],
  [String.raw`'\\'`, "Backslash"],
  [String.raw`'\t'`, "Tab"],
  [`"'"`, "Quote"],
  ["['^']", "Dead"],
  ["Key.menu", "ContextMenu"],
  ["Key.media_next", "Unidentified"],
  ["<65437>", "Unidentified"],
  ["KP_5", "Numpad5"],
  ["NUM-", "NumpadSubtract"],
  [",", "Comma"],
  ['"', "Quote"],
  ['"\n"', "Enter"],
  ["81", "Unidentified"],
  ["no-such-key", "Unidentified"],
  [`Long${"x".repeat(200)}`, "Unidentified"],
])("the key cell %j is read as %s, in the first column and in a later one", async (cell, code) => {
  const table = buildTable("key", ["a", cell, "Enter"]);
  const tableWithUser = joinRows([
    ["user,key,press,release"],
    ["ana,a,0,90"],
    [`ana,${cell},200,290`],
    ["ana,Enter,400,490"],
  ]);
  for (const content of [table, tableWithUser, table.replaceAll("\n", "\r\n")])
    expect(listCodes(await repairSample("ana.csv", content))).toEqual(["KeyA", code, "Enter"]);
});

test("bare quotation marks and quoted line ends are read across the chunks of a large file", async () => {
  const keys = Array.from({ length: 30_000 }, (_, index) => ['"', '"\n"', "a"][index % 3]);
  expect(getTypedText(await repairSample("ana.csv", buildTable("key", keys)))).toBe('"\na'.repeat(10_000));
});

describe("numeric keys", () => {
  test("that look like ASCII are rejected until --key-codes says what they are", async () => {
    await expect(repairFixture("ascii.csv")).rejects.toThrow(
      /line 2: the key codes look like ASCII.*--key-codes ascii/,
    );
    expect(getTypedText(await repairFixture("ascii.csv", { keyCodes: "ascii" }))).toBe("the story");
    expect(listCodes(await repairFixture("ascii.csv", { keyCodes: "browser" }))[0]).toBe("F5");
  });

  test("are read from a numpad, and rejected if they are scan codes", async () => {
    const numpadTable = buildTable("keyCode", [97, 104, 110, 101, 96, 13]);
    expect(getTypedText(await repairSample("ana.csv", numpadTable))).toBe("18.50\n");
    const scanCodeTable = buildTable("keyCode", [21, 24, 22, 57, 30, 19, 18]);
    await expect(readSample("ana.csv", scanCodeTable)).rejects.toThrow("many key codes are not a browser's.");
  });

  test("are recognized in a table without a header", async () => {
    const content = joinRows(
      [72, 73].flatMap((key, index) => [
        [key, "down", 1000 + 200 * index],
        [key, "up", 1090 + 200 * index],
      ]),
    );
    await expect(readSample("ana.csv", content)).rejects.toThrow("--key-codes");
    expect(getTypedText(await repairSample("ana.csv", content, { keyCodes: "browser" }))).toBe("hi");
  });
});

test("blank keys in a table without Space are rejected until --blank-key says what they are", async () => {
  const table = buildTable(
    "key",
    [..."it is a cat"].map((key) => key.trim()),
  );
  await expect(readSample("ana.csv", table)).rejects.toThrow(/line 4: many keys are blank.*--blank-key space/);
  await expect(readSample("ana.csv", table.replaceAll(",", ", "))).rejects.toThrow("many keys are blank");
  expect(getTypedText(await repairSample("ana.csv", table, { blankKey: "space" }))).toBe("it is a cat");
  expect((await repairSample("ana.csv", table, { blankKey: "unidentified" })).quality.unidentifiedPresses).toBe(3);
});
