import { jest } from "@jest/globals";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEvaluateCommand } from "../../../src/cli/evaluate/command.js";
import { readCorpus } from "../../../src/formats/corpus.js";
import { formatKeystrokeTable, simulateCorpus } from "../../support/evaluation-corpus.js";
import { getImportFixturePath, joinRows } from "../../support/format-samples.js";

const rootDirectory = mkdtempSync(join(tmpdir(), "keywitness-evaluate-files-"));
afterAll(() => rmSync(rootDirectory, { recursive: true }));
afterEach(() => {
  jest.restoreAllMocks();
  process.exitCode = undefined;
});

const corpus = simulateCorpus(3, 3, 300);
const table = formatKeystrokeTable(corpus);

function writeDirectory(files) {
  const directory = mkdtempSync(join(rootDirectory, "corpus-"));
  for (const [name, content] of files) writeFileSync(join(directory, name), content);
  return directory;
}

async function runEvaluate(...args: string[]) {
  jest.restoreAllMocks();
  const [log, error] = (["log", "error"] as const).map((name) =>
    jest.spyOn(console, name).mockImplementation(() => {}),
  );
  const command = createEvaluateCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  await command.parseAsync([...args, "--protocol", "other-days", "--keystrokes", "100"], { from: "user" });
  return { stdout: log.mock.calls.join("\n"), stderr: error.mock.calls.join("\n") };
}

test("a directory with a file per session gives the results of one table, and the report of an import", async () => {
  const sessionFiles = corpus.map(({ user, session, keystrokes }) => [
    `${user}_${session}.csv`,
    Buffer.from(
      joinRows([["taste,press,release"], ...keystrokes.map(({ code, press, release }) => [code, press, release])]),
      "utf16le",
    ),
  ]);
  const directory = writeDirectory([...sessionFiles, ["notes.txt", "Collected in spring.\n"]]);
  const options = ["--user-pattern", "^[^_]+", "--encoding", "utf-16le", "--column", "key=taste"];
  const expected = JSON.parse((await runEvaluate(writeDirectory([["all.csv", table]]), "--json")).stdout);
  expect(JSON.parse((await runEvaluate(directory, ...options, "--json")).stdout)).toMatchObject({
    users: 3,
    protocols: expected.protocols,
    files: { "keystroke-table": 9 },
    leftOut: { "files of unknown format": { count: 1, files: [join(directory, "notes.txt")] } },
    failures: [],
  });
  expect((await runEvaluate(directory, ...options)).stdout).toContain("Left out files of unknown format: 1");
  expect(process.exitCode).toBeUndefined();
});

test("a bad file and a conflicting session are failures, and a copied session is taken once", async () => {
  const directory = writeDirectory([
    ["1.csv", table],
    ["2.csv", formatKeystrokeTable(corpus.slice(0, 2))],
    ["3.csv", formatKeystrokeTable([{ ...corpus[1], session: "1" }])],
    ["4.csv", `${table}\n1,1,KeyA,soon,5`],
  ]);
  const { stdout, stderr } = await runEvaluate(directory);
  expect(stdout).toContain("Left out copies of a session: 2");
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(/3\.csv: session "1\/1" is also in .*1\.csv, with other keystrokes/),
    expect.stringMatching(/4\.csv, line \d+: press is not a plain number/),
  ]);
  expect(process.exitCode).toBe(1);
});

test("Cursive posts that share a resourceId are named as in an import", async () => {
  const sessions = await readCorpus([1, 2].map((number) => getImportFixturePath(`cursive-post-${number}.json`)));
  expect(sessions.map(({ session }) => session)).toEqual(["0", "0-1760090001000"]);
});

test.each([
  [["--format", "cmu"], "No session could be read."],
  [["--column", "task"], "Expected ROLE=TITLE"],
  [["--column", "key=a+b"], "Only user and session can join several columns."],
  [["--column", "user=a", "--column", "user=b"], "The role user is given twice."],
  [["--ignore-column", "?"], "A title must contain a letter or a digit."],
])("%j is rejected", async (options, message) => {
  await expect(runEvaluate(writeDirectory([["all.csv", table]]), ...options)).rejects.toThrow(message);
});
