import { EVENTS, joinRows, KEYS, readImportFixture, useSampleReader } from "../../support/format-samples.js";

const { readSample } = useSampleReader();

const TASKS = readImportFixture("tasks.csv");

async function listSessionNames(content, options = {}) {
  const { sessions } = await readSample("day1.csv", content, options);
  return sessions.map(({ user, session }) => `${user}/${session}`);
}

/** Each of `blocks` is `[...cells, timeOffsetMs]`, and yields the sample's events. */
const buildEventTable = (titles, blocks) =>
  joinRows([
    [titles, "key,direction,time"],
    ...blocks.flatMap((block) =>
      EVENTS.map(({ code, isDown, time }) => [
        ...block.slice(0, -1),
        code,
        isDown ? "down" : "up",
        time + block.at(-1),
      ]),
    ),
  ]);

test("a session column with an unknown title is named, with the options that settle it", async () => {
  await expect(listSessionNames(TASKS)).rejects.toThrow(
    'line 1: the column "task" seems to separate sessions or users, which would be merged. Use --column session=task, or --ignore-column task.',
  );
  expect(await listSessionNames(TASKS, { columns: { session: ["task"] } })).toEqual(["ana/copy", "ana/free"]);
  expect(await listSessionNames(TASKS, { ignoredColumns: ["Task"] })).toEqual(["ana/day1"]);
  await expect(listSessionNames(TASKS, { columns: { session: ["tusk"] } })).rejects.toThrow("no column is named tusk.");
});

test.each([
  [
    "the clock restarts",
    "user,Aufgabe",
    [
      ["ana", "a", 0],
      ["ana", "b", 5],
    ],
    "--column session=Aufgabe",
  ],
  [
    "a long pause follows",
    "user,Aufgabe",
    [
      ["ana", "a", 0],
      ["ana", "b", 600_000],
    ],
    "--column session=Aufgabe",
  ],
  [
    "other users' rows are in between",
    "user,part",
    [
      ["ana", 1, 0],
      ["ben", 1, 0],
      ["ana", 2, 0],
      ["ben", 2, 0],
    ],
    "--column session=part",
  ],
  [
    "there is a session column too",
    "user,session,part",
    [
      ["ana", 1, "a", 0],
      ["ana", 1, "b", 0],
    ],
    "--column session=session+part",
  ],
  [
    "each session has its own value",
    "who,session",
    [
      ["ana", 1, 0],
      ["ben", 2, 0],
    ],
    "--column user=who",
  ],
])("a column with any title is named if %s", async (_, titles, blocks, option) => {
  await expect(listSessionNames(buildEventTable(titles, blocks))).rejects.toThrow(option);
});

test("joined columns name the session together", async () => {
  const content = buildEventTable("user,session,part", [
    ["ana", 1, "a", 0],
    ["ana", 1, "b", 0],
  ]);
  expect(await listSessionNames(content, { columns: { session: ["session", "part"] } })).toEqual([
    "ana/1-a",
    "ana/1-b",
  ]);
});

test("a column that changes during continuous typing is only reported", async () => {
  const content = buildEventTable("user,paragraph", [
    ["ana", 1, 0],
    ["ana", 2, 3000],
  ]);
  expect(await readSample("day1.csv", content)).toMatchObject({
    sessions: [{ session: "day1" }],
    skipped: [expect.stringContaining('columns titled "paragraph"')],
  });
});

test("row numbers and columns that follow from the key are ignored, in any row order", async () => {
  const rows = KEYS.map(({ code, keyCode, press, release }, index) => [index, "ana", 1, code, keyCode, press, release]);
  for (const orderedRows of [rows, rows.toReversed()]) {
    const content = joinRows([["id,user,session,code,vk,press,release"], ...orderedRows]);
    expect(await readSample("day1.csv", content)).toMatchObject({ sessions: [{ session: "1" }], skipped: [] });
  }
});

test("--column gives every role another title", async () => {
  const content = joinRows([
    ["wer,taste,ab,auf"],
    ...KEYS.map(({ code, press, release }) => ["ana", code, press, release]),
  ]);
  await expect(listSessionNames(content)).rejects.toThrow("a table's columns with --column.");
  const columns = { user: ["wer"], key: ["taste"], press: ["ab"], release: ["auf"] };
  expect(await listSessionNames(content, { columns })).toEqual(["ana/day1"]);
});
