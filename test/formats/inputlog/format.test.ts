import { repair } from "../../../src/engine/keystrokes/repair.js";
import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { findDefects } from "../../../src/engine/quality/defects.js";
import { verifySession } from "../../../src/engine/verify-session.js";
import { simulateCorpus } from "../../support/evaluation-corpus.js";
import { getTypedText, listKeystrokeTimes } from "../../support/engine/key-events.js";
import { buildInputlogXml, buildLogEvent, readImportFixture, useSampleReader } from "../../support/format-samples.js";

const { readSample, composeSample, repairSample } = useSampleReader();

test("Inputlog's Backspace, with its forbidden reference and no end time, is a press that removes", async () => {
  const backspace = { position: 5, replay: "True", startTime: 3000, endTime: 0, key: "VK_BACK", value: "&#x8;" };
  const extraItems = [
    buildLogEvent("keyboard", backspace),
    buildLogEvent("mouse", {}),
    buildLogEvent("focus", { startTime: 3500 }),
  ];
  const content = buildInputlogXml(extraItems.join(""));
  expect(await composeSample("log.idfx", content)).toMatchObject({ text: "Hi t", skipped: ["mouse events"] });
  const [{ streams }] = (await readSample("log.idfx", content)).sessions;
  expect(listKeystrokeTimes(repair(streams)).at(-1)).toEqual(["Backspace", 3000, null]);
  expect(streams[0].batches[0].focusLosses).toEqual([3500]);
});

test("the rows of a held Shift are auto-repeats of one keystroke", async () => {
  const typing = await repairSample("log.idfx", readImportFixture("inputlog-repeats.idfx"));
  expect([getTypedText(typing), typing.keystrokes.length, typing.quality.repeats]).toEqual(["Hi, all", 8, 4]);
  expect(listKeystrokeTimes(typing)[0]).toEqual(["ShiftLeft", 400, 1210]);
});

test.each([
  [
    "one repeat, which has the release",
    [
      [4000, 4000],
      [4500, 4520],
    ],
    [[4000, 4520, 1]],
  ],
  [
    "repeats with no release",
    [
      [4000, 0],
      [4500, 0],
      [4533, 0],
    ],
    [[4000, null, 2]],
  ],
  [
    "the release on the first row",
    [
      [4000, 4550],
      [4500, 0],
      [4533, 0],
    ],
    [[4000, 4550, 2]],
  ],
  [
    "a press, then a held key",
    [
      [4000, 4090],
      [4200, 4200],
      [4700, 4720],
    ],
    [
      [4000, 4090, 0],
      [4200, 4720, 1],
    ],
  ],
  [
    "separate presses without holds",
    [
      [4000, 0],
      [4160, 0],
      [4310, 0],
    ],
    [
      [4000, null, 0],
      [4160, null, 0],
      [4310, null, 0],
    ],
  ],
])("Backspace rows are paired correctly for %s", async (_, rows, expected) => {
  const events = rows.map(([startTime, endTime]) => buildLogEvent("keyboard", { startTime, endTime, key: "VK_BACK" }));
  const { keystrokes } = await repairSample("log.idfx", buildInputlogXml(events.join("")));
  expect(keystrokes.slice(6).map(({ press, release, repeatCount = 0 }) => [press, release, repeatCount])).toEqual(
    expected,
  );
});

test("ScriptLog's holds are unknown, and no sign of a touch keyboard", async () => {
  const typing = await repairSample("log.idfx", readImportFixture("scriptlog.idfx"));
  expect(getTypedText(typing)).toBe("Hi, all");
  expect(typing.keystrokes.map(({ release }) => release)).toEqual(Array(8).fill(null));
  expect(findDefects(typing.keystrokes)).not.toContain("TOUCH_KEYBOARD");
  expect(typing.skipped).toEqual(Array(8).fill(expect.stringContaining("ScriptLog")));
});

test("a ScriptLog essay is scored on its latencies, and its result says that the holds are unknown", async () => {
  const [enrolled, essay] = simulateCorpus(1, 2, 1200);
  const events = essay.keystrokes.map(({ code, character, press }) => {
    const startTime = Math.round(press) + 1000;
    return buildLogEvent("keyboard", { startTime, endTime: startTime + 5, key: code, value: character ?? "" });
  });
  const { sessions } = await readSample("log.idfx", `<log><meta></meta>${events.join("")}</log>`);
  const claim = { profile: fitProfile([enrolled.keystrokes]), gallery: [] };
  const { score, reasons } = verifySession({ streams: sessions[0].streams }, claim);
  expect(score).toBeGreaterThan(0);
  expect(reasons).toContain("HOLDS_UNKNOWN");
  expect(reasons).not.toContain("TOUCH_KEYBOARD");
  expect(verifySession({ typing: essay }, claim).reasons).not.toContain("HOLDS_UNKNOWN");
});
