// Fails on a regression in accuracy on Aalto's sentences, with bounds chosen as in accuracy.test.ts.
import { jest } from "@jest/globals";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { groups } from "d3-array";
import { describeWithData, getDataPath, runProtocols, toPercent } from "../support/real-data.js";

// A protocol takes up to a minute on an idle core.
jest.setTimeout(600_000);

const file = getDataPath("aalto");

/** The table with every second user's rows, from the second user. */
function readHeldOutTable() {
  const [header, ...rows] = String(gunzipSync(readFileSync(file)))
    .trimEnd()
    .split("\n");
  const heldOutUsers = groups(rows, (row) => row.slice(0, row.indexOf(","))).filter((_, index) => index % 2 === 1);
  return [header, ...heldOutUsers.flatMap(([, userRows]) => userRows)].join("\n");
}

describeWithData("Aalto", () => {
  let temporaryDirectory: string;
  beforeAll(() => {
    temporaryDirectory = mkdtempSync(join(tmpdir(), "keywitness-sentences-"));
  });
  afterAll(() => rmSync(temporaryDirectory, { recursive: true }));

  test("a thousand typists", async () => {
    const [{ withinRank }] = (await runProtocols(file, "thousand-typists"))["thousand-typists"];
    expect(toPercent(withinRank[0])).toBeGreaterThanOrEqual(92);
  });

  // Run time is quadratic in the number of users, so this uses only the 500 held-out users.
  test("one sentence", async () => {
    const heldOutFile = join(temporaryDirectory, "held-out.csv");
    writeFileSync(heldOutFile, readHeldOutTable());
    const [enrolled, notEnrolled] = (await runProtocols(heldOutFile, "one-sentence"))["one-sentence"];
    expect(enrolled.genuineTrials).toBe(500 * 5);
    expect(toPercent(enrolled.eer)).toBeLessThanOrEqual(3);
    expect(toPercent(enrolled.eerPerPerson)).toBeLessThanOrEqual(1.1);
    expect(toPercent(notEnrolled.eer)).toBeLessThanOrEqual(3);
    expect(toPercent(notEnrolled.eerPerPerson)).toBeLessThanOrEqual(1.35);
  });
});
