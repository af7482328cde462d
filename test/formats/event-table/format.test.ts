import { repair } from "../../../src/engine/keystrokes/repair.js";
import { getTypedText, listKeystrokeTimes } from "../../support/engine/key-events.js";
import { EVENTS, getSample, joinRows, TIMINGS, useSampleReader } from "../../support/format-samples.js";

const { readSample } = useSampleReader();

describe("a table of events", () => {
  const toPythonName = ({ key }) => ({ Shift: "Key.shift", " ": "Key.space" })[key] ?? `'${key}'`;
  const buildRows = (toCells, delimiter = ",") => joinRows(EVENTS.map(toCells), delimiter);

  test.each([
    [
      "no header, and spaces",
      buildRows((event) => [event.windows, event.isDown ? "KeyDown" : "KeyUp", event.time], " "),
    ],
    ["no header, time first and 1 for down", buildRows((event) => [event.time, +event.isDown, event.code], "\t")],
    [
      "KD, KU and seconds",
      `Event;Key;Time\n${buildRows((event) => [event.isDown ? "KD" : "KU", event.code, event.time / 1000], ";")}`,
    ],
    [
      "Python's names",
      `key,action,time\n${buildRows((event) => [toPythonName(event), event.isDown ? "press" : "release", event.time])}`,
    ],
    [
      "dates",
      `EID,key,direction,time\n${buildRows((event, row) => [row, event.windows, +!event.isDown, new Date(event.time).toISOString().replace(/[TZ]/g, " ")])}`,
    ],
    ["the newest row first", joinRows(EVENTS.toReversed().map((event) => [event.windows, +!event.isDown, event.time]))],
    ["a click", `${getSample("events.csv")}LButton,0,3000\n`],
  ])("may have %s", async (_, content) => {
    const typing = repair((await readSample("ana.txt", content)).sessions[0].streams);
    expect([getTypedText(typing), listKeystrokeTimes(typing)]).toEqual(["Hi to", TIMINGS]);
  });

  test("takes its user from a column, or else from the file's name", async () => {
    const userTables = ["ana", "ben"].map((user) =>
      buildRows((event) => [user, event.code, event.isDown ? "down" : "up", event.time]),
    );
    const { sessions } = await readSample("day1.csv", `student,key,type,time\n${userTables.join("")}`);
    expect(sessions.map(({ user, session }) => `${user}/${session}`)).toEqual(["ana/day1", "ben/day1"]);
    expect((await readSample("day1.csv", `who,key,type,time\n${userTables[0]}`)).skipped).toEqual([
      expect.stringContaining('columns titled "who"'),
    ]);
    const options = { userPattern: /^([a-z]+)_/ };
    expect((await readSample("ana_2.csv", getSample("events.csv"), options)).sessions).toMatchObject([
      { user: "ana", session: "ana_2" },
    ]);
    await expect(readSample("2.csv", getSample("events.csv"), options)).rejects.toThrow(
      "does not match the file name.",
    );
  });
});

describe("the time unit", () => {
  const buildTable = (toTime) =>
    joinRows([
      ["key,direction,time"],
      ...EVENTS.map(({ code, isDown, time }) => [code, isDown ? "down" : "up", toTime(time)]),
    ]);
  const readFirstHold = async (content, options = {}) => {
    const [{ press, release }] = repair((await readSample("ana.csv", content, options)).sessions[0].streams).keystrokes;
    return release - press;
  };

  test("is microseconds for Unix times, and otherwise only with --time-unit", async () => {
    expect(await readFirstHold(buildTable((time) => 1.7e15 + time * 1000))).toBe(210);
    const content = buildTable((time) => time * 1000);
    await expect(readFirstHold(content)).rejects.toThrow("Use --time-unit us");
    expect(await readFirstHold(content, { timeUnit: "us" })).toBe(210);
    await expect(readFirstHold(content, { timeUnit: "ns" })).rejects.toThrow("the hold times look like us.");
  });

  test("is needed for a table without keyups, whose double letters are not auto-repeats", async () => {
    const content = joinRows([..."all"].map((key, index) => [key, "down", 1000 + 150 * index]));
    await expect(readSample("ana.csv", content)).rejects.toThrow("Name it with --time-unit.");
    const { sessions } = await readSample("ana.csv", content, { timeUnit: "ms" });
    expect(getTypedText(repair(sessions[0].streams))).toBe("all");
  });
});
