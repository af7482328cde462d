import { repair } from "../../../src/engine/keystrokes/repair.js";
import { buildKlickeCsv, readImportFixture, useSampleReader } from "../../support/format-samples.js";

const { readSample, composeSample, repairSample } = useSampleReader();

test("KLiCKe's removals, replacements, moves, line ends and stray bytes rebuild the text", async () => {
  const content = buildKlickeCsv([
    ["Backspace", 4, "o", "Remove/Cut"],
    ["Leftclick", 6, "t => the", "Replace"],
    ["Leftclick", 6, "Hi ", "Move From [0, 3] To [3, 6]"],
    ["Enter", 7, "\\n", "Input"],
    ["v", 11, "it\x92s", "Paste"],
  ]);
  const bytes = Buffer.from(content, "latin1");
  const { text, skipped } = await composeSample("essay.csv", bytes);
  expect(text).toBe("theHi \nit\ufffds");
  expect(skipped).toEqual(["mouse events", "mouse events", expect.stringContaining("aren't UTF-8")]);
  const { sessions } = await readSample("essay.csv", bytes, { encoding: "windows-1252" });
  expect(sessions[0].streams[0].batches[0].edits.at(-1).text).toBe("it’s");
});

test("an input method's keys stay unidentified", async () => {
  const { sessions } = await readSample("essay.csv", buildKlickeCsv([["Process", 6, "好", "Input"]]));
  expect(repair(sessions[0].streams).quality.unidentifiedPresses).toBe(1);
});

describe("Kaggle's edition", () => {
  const content = readImportFixture("kaggle.csv");

  test("has a session for each id, with its letters known to be masked", async () => {
    const { sessions, format } = await readSample("train_logs.csv", content);
    expect([format, sessions]).toMatchObject([
      "klicke",
      ["0a1b2c3d", "7e5f0042"].map((id) => ({ user: id, session: id })),
    ]);
    expect(repair(sessions[1].streams).keystrokes.filter(({ code }) => code.startsWith("Masked"))).toHaveLength(5);
    expect(await composeSample("train_logs.csv", content)).toMatchObject({ text: "qq, qqq", accountedFor: 1 });
  });

  test("is rejected, and not merged, if the id column has another title", async () => {
    const renamed = content.replace("id,", "writer,");
    await expect(readSample("train_logs.csv", renamed)).rejects.toThrow(
      /line 11: the event ID is that of line 2.*--column/,
    );
    const { sessions } = await readSample("train_logs.csv", renamed, { columns: { user: ["writer"] } });
    expect(sessions.map(({ user }) => user)).toEqual(["0a1b2c3d", "7e5f0042"]);
  });
});

test("row numbers titled id are not taken for essays", async () => {
  const content = buildKlickeCsv().replace('""', '"id"');
  await expect(readSample("essay.csv", content)).rejects.toThrow("use --ignore-column id.");
  expect((await readSample("essay.csv", content, { ignoredColumns: ["id"] })).sessions).toHaveLength(1);
});

test("a held Shift is one keystroke", async () => {
  const rows = [5000, 5500, 5533, 5566].map(
    (time, index) => `0,${7 + index},${time},${time},Shift,5,NoChange,Nonproduction\r\n`,
  );
  const { keystrokes } = await repairSample("essay.csv", buildKlickeCsv() + rows.join(""));
  expect(keystrokes.slice(6)).toMatchObject([{ code: "ShiftLeft", press: 5000, release: null, repeatCount: 3 }]);
});
