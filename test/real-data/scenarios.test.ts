// Holds the scenario protocols to their targets in docs/accuracy.md, on a sample of the essays. The sample is too small
// for a rate per row, so rates are pooled over rows. They are in percent.
import { jest } from "@jest/globals";
import { mean } from "d3-array";
import { INPUT_PATHS } from "../../src/engine/simulation/input-paths.js";
import { describeWithData, getDataPath, runProtocols, toPercent } from "../support/real-data.js";

jest.setTimeout(600_000);

const file = getDataPath("buffalo-free");

const computePooledPercent = (rows, metric: string) => mean(rows, (row) => toPercent(row[metric]));
const filterByAuthor = (rows, author: string) => rows.filter((row) => row.author === author);
const hasRemovablePath = ({ scenario }) => INPUT_PATHS[scenario.split(/\W/)[0]]?.defect === null;

describeWithData("scenarios on Buffalo", () => {
  let results;
  beforeAll(async () => {
    results = await runProtocols(file, "padding,filler,input-paths", "--trials", "10");
  });

  test("no padding takes an impostor's essay out of the queue", () => {
    const paddedRows = results.padding.filter(({ queuedChange }) => queuedChange);
    expect(computePooledPercent(paddedRows, "queued")).toBeGreaterThanOrEqual(90);
    expect(paddedRows.filter(({ queuedChange }) => toPercent(queuedChange) < -2)).toEqual([]);
  });

  test("deleted filler earns no MATCH for an impostor's text, and costs a student nothing", () => {
    const [impostorRows, genuineRows] = ["impostor", "student"].map((author) => filterByAuthor(results.filler, author));
    expect(computePooledPercent(impostorRows, "matched")).toBeLessThanOrEqual(1);
    expect(computePooledPercent(impostorRows, "queued")).toBeGreaterThanOrEqual(80);
    expect(computePooledPercent(genuineRows, "matched")).toBeGreaterThanOrEqual(90);
    expect(computePooledPercent(genuineRows, "queued")).toBe(0);
  });

  test("no input path makes genuine work a MISMATCH or queues it", () => {
    const genuineRows = filterByAuthor(results["input-paths"], "student");
    expect(computePooledPercent(genuineRows, "marked")).toBeLessThanOrEqual(0.5);
    expect(computePooledPercent(genuineRows, "queued")).toBeLessThanOrEqual(0.5);
  });

  test("where a path only adds events, genuine work is a MATCH and an impostor's is queued", () => {
    const rows = results["input-paths"].filter(hasRemovablePath);
    expect(computePooledPercent(filterByAuthor(rows, "student"), "matched")).toBeGreaterThanOrEqual(90);
    expect(computePooledPercent(filterByAuthor(rows, "impostor"), "queued")).toBeGreaterThanOrEqual(85);
  });

  test("turns of 50 keystrokes are seldom a MATCH, unless the student typed all of them", async () => {
    const { turns } = await runProtocols(file, "turns", "--scenario", "of 50$", "--trials", "60");
    expect(computePooledPercent(filterByAuthor(turns, "both"), "matched")).toBeLessThanOrEqual(5);
    expect(computePooledPercent(filterByAuthor(turns, "student"), "matched")).toBeGreaterThanOrEqual(90);
    expect(computePooledPercent(filterByAuthor(turns, "student"), "marked")).toBe(0);
  });
});
