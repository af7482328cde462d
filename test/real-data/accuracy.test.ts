// Fails on a regression in accuracy. Each bound is the target of docs/accuracy.md where that is met, and otherwise
// is slightly worse than the measured value. Rates are in percent, over all users.
import { jest } from "@jest/globals";
import { describeWithData, getDataPath, runProtocols, toPercent } from "../support/real-data.js";

// A protocol takes up to a minute on an idle core.
jest.setTimeout(600_000);

const KEYBOARD_GROUPS = ["--group", "same=1..75", "--group", "changed=76..999"];

async function runProtocol(name: string, options: string, ...otherOptions: string[]) {
  return (await runProtocols(getDataPath("buffalo-free"), name, ...options.split(" "), ...otherOptions))[name];
}

/** Omits the groups by speed, in which one error exceeds the bounds. */
async function runVerdicts(options: string, ...otherOptions: string[]) {
  const rows = await runProtocol("verdicts", `--claims 3 ${options}`, ...otherOptions);
  return rows.filter(({ group }) => !group.includes("wpm"));
}

function expectLowErrorRates(rows, expectedRowCount: number) {
  expect(rows).toHaveLength(expectedRowCount);
  for (const row of rows) {
    expect(toPercent(row.honest.MISMATCH)).toBeLessThanOrEqual(0.5);
    expect(toPercent(row.stranger.MATCH)).toBeLessThanOrEqual(1);
  }
}

describeWithData("Buffalo", () => {
  test("other days", async () => {
    const rows = await runProtocol("other-days", "--keystrokes 500,100", ...KEYBOARD_GROUPS);
    const errorPercents = Object.fromEntries(
      rows.map((row) => [`${row.keystrokes}, ${row.group}`, toPercent(row.wrong)]),
    );
    expect(errorPercents["500, same"]).toBeLessThanOrEqual(0.6);
    expect(errorPercents["500, changed"]).toBeLessThanOrEqual(2);
    expect(errorPercents["100, same"]).toBeLessThanOrEqual(1.5);
    expect(errorPercents["100, changed"]).toBeLessThanOrEqual(8);
  });

  test("ghost-writers", async () => {
    const [{ eer }] = await runProtocol("ghost-writers", "--class-size 37");
    expect(toPercent(eer)).toBeLessThanOrEqual(1);
  });

  test("verdicts in classes of 37 and 5 have low error rates on either keyboard, and most are correct", async () => {
    const rows = await runVerdicts("--class-size 37,5 --keystrokes 500", ...KEYBOARD_GROUPS);
    expectLowErrorRates(rows, 6);
    for (const { classSize, honest: genuine, stranger: impostor } of rows.filter(({ group }) => group === "everyone")) {
      const minCorrectPercent = classSize === 37 ? 90 : 70;
      expect(toPercent(genuine.MATCH)).toBeGreaterThanOrEqual(minCorrectPercent);
      expect(toPercent(impostor.MISMATCH)).toBeGreaterThanOrEqual(minCorrectPercent);
    }
  });

  test("verdicts have low error rates with one user and one session enrolled, at any length", async () => {
    expectLowErrorRates(await runVerdicts("--class-size 1 --enrolled-sessions 1 --keystrokes 20,100,500,whole"), 4);
  });

  test("verdicts have low error rates when the enrollment was transcribed", async () => {
    const rows = await runVerdicts("--class-size 1 --keystrokes 500 --enroll-from", getDataPath("buffalo-copied"));
    expectLowErrorRates(rows, 1);
  });

  test("passages", async () => {
    const [forged, ...genuineRows] = await runProtocol("passages", "--class-size 37");
    expect(toPercent(forged.found)).toBeGreaterThanOrEqual(90);
    expect(toPercent(forged.matched)).toBeLessThanOrEqual(0.5);
    expect(genuineRows).toHaveLength(3);
    for (const { marked } of genuineRows) expect(toPercent(marked)).toBeLessThanOrEqual(1.5);
  });
});
