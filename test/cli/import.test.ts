import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildKlickeCsv, getImportFixturePath, SAMPLES } from "../support/format-samples.js";
import { useServer } from "../support/installation.js";

const fixture = useServer();

function writeDirectory(name, files) {
  const directory = join(fixture.installation.directory, name);
  mkdirSync(join(directory, "below"), { recursive: true });
  for (const [file, content] of Object.entries(files)) writeFileSync(join(directory, file), content);
  return directory;
}

const loadStoredRows = () =>
  Promise.all(
    ["Stream", "Batch", "Enrollment", "Profile"].map((table) =>
      fixture.installation.runSql(`SELECT * FROM "${table}" ORDER BY 1, 2`),
    ),
  );

test("a directory with every format is imported and reported, and importing it again changes nothing", async () => {
  const { installation, admin } = fixture;
  const directory = writeDirectory("all", {
    ...Object.fromEntries(Object.entries(SAMPLES).map(([name, [, content]]) => [name, content])),
    "below/pasted.csv": buildKlickeCsv([["Rightclick", 25, " from somewhere else", "Paste"]]),
    "notes.txt": "Collected in spring.\n",
    ".hidden": "",
  });
  symlinkSync(directory, join(directory, "below/loop"));
  expect(await installation.runJson(["import", directory, "--enroll-sessions", "1,40"])).toEqual({
    ...{ users: 7, sessions: 11, unchanged: 1, enrolled: 2, events: 9 * 12 + 2 * 22, failures: [] },
    files: {
      aalto: 1,
      cursive: 1,
      klicke: 2,
      "event-table": 1,
      keywitness: 2,
      inputlog: 1,
      cmu: 1,
      "keystroke-table": 1,
    },
    leftOut: {
      "mouse events": { count: 1, files: [join(directory, "below/pasted.csv")] },
      "files of unknown format": { count: 1, files: [join(directory, "notes.txt")] },
    },
  });
  expect(await admin.getSession("pasted/pasted", "composition { text accountedFor }")).toEqual({
    composition: { text: "Hi to from somewhere else", accountedFor: expect.closeTo(4 / 21) },
  });
  expect(await admin.getSession("7/31", "course { id }")).toEqual({ course: { id: "2" } });

  const before = await loadStoredRows();
  const { stdout } = await installation.run(["import", directory, "--enroll-sessions", "1,40"]);
  expect(stdout).toContain("Sessions already stored: 11.");
  expect(stdout).toContain(`Left out files of unknown format: 1 (${join(directory, "notes.txt")}).`);
  expect(await loadStoredRows()).toEqual(before);
});

test("an invalid file and a rejected session are reported, and the rest is imported", async () => {
  const table = SAMPLES["table.csv"][1].replaceAll("ana", "zoe");
  const directory = writeDirectory("mixed", {
    "1.csv": table.replace("1300", "soon"),
    "2.csv": table,
    "3.csv": table.replace("1300", "1301"),
    "10.csv": table.replaceAll("zoe", "yan"),
  });
  const { code, stdout, stderr } = await fixture.installation.run(["import", directory]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("in 2 sessions of 2 users")]);
  expect(stderr.trimEnd().split("\n")).toEqual([
    expect.stringContaining("1.csv, line 4: press is not a plain number."),
    expect.stringContaining(`3.csv: session "zoe/1" can't be imported. Batch 0 of this stream is already stored`),
  ]);
  const forced = await fixture.installation.run(["import", join(directory, "2.csv"), "--format", "cmu"]);
  expect(forced.stderr).toContain("2.csv, line 1: no column is named subject or");
});

test("Cursive posts that share a resourceId are separate sessions, however often and in whichever order they are imported", async () => {
  const { installation, admin } = fixture;
  const [first, second] = [1, 2].map((number) => getImportFixturePath(`cursive-post-${number}.json`));
  expect(await installation.runJson(["import", first])).toMatchObject({ sessions: 1, unchanged: 0 });
  expect(await installation.runJson(["import", second, first])).toMatchObject({ sessions: 2, unchanged: 1 });
  expect(await installation.runJson(["import", first, second])).toMatchObject({ unchanged: 2, failures: [] });
  const sessions = await Promise.all(
    ["7/0", "7/0-1760090001000"].map((id) => admin.getSession(id, "composition { text }")),
  );
  expect(sessions.map(({ composition }) => composition.text)).toEqual(["Hi, all", "Hi, all of a book"]);
});

test("masked keys are stored, and the result gives them as its reason", async () => {
  expect(await fixture.installation.runJson(["import", getImportFixturePath("kaggle.csv")])).toMatchObject({
    users: 2,
    sessions: 2,
  });
  const { verification } = await fixture.installation.runJson(["authorship", "7e5f0042/7e5f0042"]);
  expect(verification).toMatchObject({ finding: "UNCHECKABLE", reasons: expect.arrayContaining(["MASKED_KEYS"]) });
});

test("the option that an error names makes the file readable", async () => {
  const { installation } = fixture;
  const path = getImportFixturePath("tasks.csv");
  const { code, stderr } = await installation.run(["import", path]);
  expect(code).toBe(1);
  const option = /Use (--column \S+),/.exec(stderr)[1].split(" ");
  expect(await installation.runJson(["import", path, ...option])).toMatchObject({ sessions: 2, failures: [] });
});
