import { jest } from "@jest/globals";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEvaluateCommand } from "../../../src/cli/evaluate/command.js";
import { formatKeystrokeTable, simulateCorpus } from "../../support/evaluation-corpus.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateEssay, ingestEssay } from "../../support/simulated-class.js";

const directory = mkdtempSync(join(tmpdir(), "keywitness-evaluate-"));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => jest.restoreAllMocks());

function saveFile(name: string, text: string) {
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

const saveTable = (name: string, corpus) => saveFile(name, formatKeystrokeTable(corpus));

const essays = saveTable("essays.csv", simulateCorpus(4, 3, 1250));

async function runEvaluate(options: string, file = essays) {
  const log = jest.spyOn(console, "log").mockImplementation(() => {});
  const command = createEvaluateCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  await command.parseAsync([file, ...options.split(" ")], { from: "user" });
  return log.mock.calls.join("\n");
}

const runProtocols = async (options: string, file = essays) =>
  JSON.parse(await runEvaluate(`--json ${options}`, file)).protocols;

test("runs every protocol that the corpus is large enough for, and warns about the others", async () => {
  const warn = jest.spyOn(console, "error").mockImplementation(() => {});
  const scenarios = "plain|empty|100.*selection|turns.of.50|clean";
  const output = await runEvaluate(`--keystrokes 500 --group early=1..3 --trials 1 --scenario ${scenarios}`);
  expect(output.match(/^.* \(likelihood\)$/gm)).toEqual(
    [
      "Other days",
      "Ghost-writers",
      "Verdicts",
      "Passages",
      "Padding",
      "Deleted filler",
      "Turns",
      "Input paths",
      "Shared typists",
      "An enrolled outsider",
    ].map((title) => `${title} (likelihood)`),
  );
  expect(output).toMatch(/500 +│ early +│ 18 +│ 0\.00% \(0\.0–17\.6\)/);
  expect(output).toMatch(/impostor trials: under \d+ wpm/);
  expect(output).toMatch(/forged +│ everyone +│ 24 +│ 1200 /);
  expect(output).toMatch(/an empty stream +│ impostor +│ keys alone +│ 1 .*│ 0\.0 \(0\.0 to 0\.0\)/);
  expect(warn.mock.calls.flat()).toEqual([
    ...["thousand-typists", "one-sentence"].map(
      (name) => `Cannot run ${name}. The protocol requires 2 users with 15 sessions each, but the corpus has 0.`,
    ),
    "Cannot run pass-phrase. The protocol requires 3 users who typed the same phrase 6 times, but the corpus has 0.",
  ]);
});

test("prints the paper's protocol, using the context tree", async () => {
  const output = await runEvaluate("--protocol paper --users 3 --draws 2");
  expect(output).toMatch(/Trigraphs, all sessions +│ 3\.0 +│ [\d.]+%/);
  expect(output.match(/Voting +│ R2( +│ ([\d.]+%|–)){4}/g)).toHaveLength(2);
});

describe.each(["likelihood", "context-tree"])("%s", (method) => {
  test("identifies simulated typists on other days, and rejects ghost-writers", async () => {
    const options = "--protocol other-days,ghost-writers --keystrokes whole --class-size 2 --enrolled-sessions 1,all";
    expect(await runProtocols(`${options} --method ${method}`)).toMatchObject({
      "other-days": { method, result: [{ candidates: 4, probes: 12, wrong: { value: 0 } }] },
      "ghost-writers": {
        result: [1, "all"].map((enrolledSessions) => ({ enrolledSessions, eer: { value: expect.closeTo(0, 0.5) } })),
      },
    });
  });

  test("runs both protocols for sentences", async () => {
    const sentences = saveTable("sentences.csv", simulateCorpus(4, 15, 60));
    expect(await runProtocols(`--protocol thousand-typists,one-sentence --method ${method}`, sentences)).toMatchObject({
      "thousand-typists": { result: [{ probes: 4, wrong: { value: 0 } }] },
      "one-sentence": { result: Array(2).fill(expect.objectContaining({ genuineTrials: 20, impostorTrials: 12 })) },
    });
  });
});

test("group ranges use natural sort order, and are also reported without the development users", async () => {
  const list = saveFile("developed.txt", "\uFEFF1\r\n4\r\n");
  const protocols = await runProtocols(
    `--protocol other-days --keystrokes whole --group b=002..10 --developed-on ${list}`,
  );
  expect(protocols["other-days"].result.map(({ group, probes }) => [group, probes])).toEqual([
    ["everyone", 12],
    ["everyone, held out", 6],
    ["b", 9],
    ["b, held out", 6],
  ]);
});

test("enrolls from a second table", async () => {
  const swapped = simulateCorpus(4, 3, 600).map((session) => ({ ...session, user: 5 - Number(session.user) }));
  const protocols = await runProtocols(`--protocol other-days --enroll-from ${saveTable("swapped.csv", swapped)}`);
  expect(protocols["other-days"].result[0].wrong.value).toBe(1);
});

test("--min-enrollment gives no score to profiles that the server would not score", async () => {
  const options = `--protocol ghost-writers --keystrokes 200 --class-size 2 --enroll-from ${saveTable("short.csv", simulateCorpus(4, 3, 60))}`;
  const [anySize] = (await runProtocols(options))["ghost-writers"].result;
  jest.restoreAllMocks();
  const [asServed] = (await runProtocols(`${options} --min-enrollment`))["ghost-writers"].result;
  expect(anySize.eer.value).toBeLessThan(0.3);
  expect(asServed.eer.value).toBe(0.5);
});

test("fragments without text still separate simulated typists, with different scores", async () => {
  const options = "--protocol verdicts --keystrokes 200 --class-size 2";
  const [whole] = (await runProtocols(options)).verdicts.result;
  jest.restoreAllMocks();
  const [fragments] = (await runProtocols(`${options} --no-text`)).verdicts.result;
  expect(fragments.honest.trials).toBe(whole.honest.trials);
  expect(fragments.cllr.value).not.toBe(whole.cllr.value);
  expect(fragments.cllr.value).toBeLessThan(0.5);
});

test("groups the sessions of one impostor, and never those of two", async () => {
  const [row] = (await runProtocols("--protocol shared-typists"))["shared-typists"].result;
  expect(row).toMatchObject({ samePairs: 12, differentPairs: 18, differentGrouped: { value: 0 } });
  expect(row.sameGrouped.value).toBeGreaterThan(0.5);
});

test("--scenario and --trials select the rows and limit their essays", async () => {
  const { "input-paths": paths } = await runProtocols("--protocol input-paths --scenario ^clean --trials 3");
  expect(paths.result).toMatchObject([
    { classSize: 2, scenario: "clean", author: "student", trials: 3, matched: { value: 1 }, queued: { value: 0 } },
    { classSize: 2, scenario: "clean", author: "impostor", trials: 3, matched: { value: 0 } },
  ]);
});

test("finds an outsider behind three students' enrolled work, and no group in an honest course", async () => {
  const [row] = (await runProtocols("--protocol enrolled-outsider"))["enrolled-outsider"].result;
  expect(row).toMatchObject({ sessionsPerStudent: 1, honestGrouped: { value: 0 }, falseGroupCourses: 0 });
  expect(row.found.value).toBeGreaterThan(0.5);
});

test("writes one page with both plots, and escapes user input", async () => {
  const path = join(directory, "report.html");
  await runEvaluate(`--protocol other-days,ghost-writers --keystrokes 100 --group <b&>=1..2 --html ${path}`);
  const page = readFileSync(path, "utf8");
  expect(page.match(/<b>(CMC|DET)\./g)).toEqual(["<b>CMC.", "<b>DET.", "<b>DET."]);
  expect(page).toContain("<td>&lt;b&amp;&gt;</td>");
  expect(page).not.toMatch(/<b&>|NaN|undefined|<script|src=|href=/);
});

test.each([
  [
    "--protocol paper",
    `${essays}: Cannot run paper. The paper's protocol draws 40 users with at least 2 sessions each`,
  ],
  [
    "--protocol verdicts --class-size 3",
    "A class size of 3 requires 6 users, half of them as impostors, but the corpus has 4.",
  ],
  [
    "--protocol verdicts --method context-tree",
    "The protocol verdicts requires --method likelihood, not context-tree.",
  ],
  ["--protocol other", "Expected one of other-days, ghost-writers, "],
  ["--protocol turns --scenario touch", "No scenario of turns matches --scenario /touch/."],
  ["--scenario (", "Expected a regular expression"],
  ["--users 1", "Expected an integer from 2 to"],
  ["--draws 1e2", "Expected an integer from 1 to 1000."],
  ["--keystrokes 100,", 'Expected an integer from 1 to 2147483647, or "whole".'],
  ["--group early", "Expected a name and a range of users, such as desktop=1..75."],
  ["--group early=10..9", "The first user (10) must not sort after the last user (9)."],
  ["--group late=5..9", 'No user is in the group "late".'],
  [
    `--developed-on ${saveFile("misspelled.txt", "1\n01\n")}`,
    "misspelled.txt, line 2: The corpus has no user of this name.",
  ],
])("rejects invalid options (%#)", async (options, message) => {
  await expect(runEvaluate(options)).rejects.toThrow(message);
});

describe("without a file or enrolled sessions", () => {
  const fixture = useServer();

  test("reports that the corpus is too small", async () => {
    const { code, stderr } = await fixture.installation.run(["evaluate"]);
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /The enrolled sessions of ".+": An evaluation requires at least 2 users, but the corpus has 0/,
    );
  });
});

describe("without a file", () => {
  const fixture = useServer();

  test("uses only enrolled sessions, without late batches, while the server runs", async () => {
    const { admin, installation } = fixture;

    await enrollClass(admin);
    await ingestEssay(admin, { sessionId: "not-enrolled", userId: "ada", day: 3 });
    const late = { sessionId: "ben-1", userId: "ben", streamId: "late", ...simulateEssay("ada", 4).content };
    expect(await admin.ingest(late)).toMatchObject({ late: true });

    expect(await installation.runJson(["evaluate", "--protocol", "other-days", "--keystrokes", "400"])).toMatchObject({
      users: 5,
      protocols: { "other-days": { result: [{ probes: 20, wrong: { value: 0 } }] } },
    });
  });
});
