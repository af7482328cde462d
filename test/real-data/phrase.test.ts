// Checks the pass phrase method against the targets in docs/pass-phrases.md. Rates are in percent.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describeWithData, getDataPath, runProtocols, toPercent } from "../support/real-data.js";

const file = getDataPath("cmu-password");
const runEvaluate = async (...options: string[]) =>
  (await runProtocols(file, "pass-phrase", ...options))["pass-phrase"];

describeWithData("the CMU password set", () => {
  let temporaryDirectory: string;
  beforeAll(() => {
    temporaryDirectory = mkdtempSync(join(tmpdir(), "keywitness-phrase-"));
  });
  afterAll(() => rmSync(temporaryDirectory, { recursive: true }));

  test("scaled Manhattan gives its published 9.6%", async () => {
    const [row] = await runEvaluate("--detector", "scaled-manhattan", "--classes", "1");
    expect(row).toMatchObject({ genuineTrials: 51 * 200, impostorTrials: 51 * 250 });
    expect(toPercent(row.eerPerPerson)).toBeCloseTo(9.6, 1);
  });

  test("on the held-out subjects the default meets its targets, and has low error rates even with five samples", async () => {
    const subjects = [...new Set(String(gunzipSync(readFileSync(file))).match(/^s\d+/gm))];
    const developmentUsersFile = join(temporaryDirectory, "developed.txt");
    writeFileSync(developmentUsersFile, subjects.filter((_, index) => index % 2 === 0).join("\n"));
    const rows = await runEvaluate("--developed-on", developmentUsersFile, "--enrolled-samples", "5,200");

    const [oneClass, twoClass] = rows.filter((row) => row.group.endsWith("held out") && row.enrolledSamples === 200);
    expect(oneClass.genuineTrials).toBe(25 * 200);
    expect(toPercent(oneClass.eerPerPerson)).toBeLessThanOrEqual(4.8);
    expect(toPercent(twoClass.eerPerPerson)).toBeLessThanOrEqual(3);
    for (const { verdicts } of rows) {
      expect(toPercent(verdicts.honest.MISMATCH)).toBeLessThanOrEqual(0.5);
      expect(toPercent(verdicts.stranger.MATCH)).toBeLessThanOrEqual(1);
    }
  }, 300_000);
});
