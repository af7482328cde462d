import { jest } from "@jest/globals";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEvaluateCommand } from "../../../src/cli/evaluate/command.js";
import { formatKeystrokeTable } from "../../support/evaluation-corpus.js";
import { simulatePhraseCorpus, simulatePhraseTyping } from "../../support/phrase-samples.js";

const corpus = simulatePhraseCorpus(5, 20);
afterEach(() => jest.restoreAllMocks());

const directory = mkdtempSync(join(tmpdir(), "keywitness-phrase-"));
afterAll(() => rmSync(directory, { recursive: true }));
const file = join(directory, "phrases.csv");
const typo = { user: "1", session: "20", ...simulatePhraseTyping(1, 0, "a typo") };
writeFileSync(file, formatKeystrokeTable([...corpus, typo]));

async function runEvaluate(options: string) {
  const log = jest.spyOn(console, "log").mockImplementation(() => {});
  const command = createEvaluateCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  await command.parseAsync([file, ...`--protocol pass-phrase ${options}`.trim().split(" ")], { from: "user" });
  return log.mock.calls.join("\n");
}

test("prints error rates and verdicts, and excludes typos", async () => {
  const output = await runEvaluate("");
  expect(output.match(/student-t +│ none +│ [12] +│ 10 +│ everyone +│ 50 +│ 100 +│ \d\.\d\d%/g)).toHaveLength(2);
  expect(output).toContain("The server's verdicts");
});

test("runs each combination", async () => {
  const options = "--detector svm,gaussian --steps none,outliers-iqr+filter --classes 1 --enrolled-samples 5 --json";
  const { result } = JSON.parse(await runEvaluate(options)).protocols["pass-phrase"];
  expect(result).toMatchObject(
    ["svm", "gaussian"].flatMap((detector) =>
      [[], ["outliers-iqr", "filter"]].map((steps) => ({ detector, steps, genuineTrials: 75, verdicts: null })),
    ),
  );
});

test.each([
  ["--detector forest", "Expected one of student-t, scaled-manhattan, gaussian, svm, neural-network."],
  ["--steps filter+constructor", "Expected one of outliers-500, "],
  ["--steps log-normal", "The step log-normal requires a --detector other than student-t"],
  ["--classes 3", "Expected an integer from 1 to 2."],
  ["--enrolled-samples 4", "Expected an integer from 5 to "],
  ["--enrolled-samples 20", "The protocol requires 3 users who typed the same phrase 21 times, but the corpus has 0."],
])("rejects %s", async (options, message) => {
  await expect(runEvaluate(options)).rejects.toThrow(message);
});
