import { readFileSync } from "node:fs";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { assessQuality } from "../../../src/engine/quality/assess-quality.js";
import {
  getNonzeroCounts,
  getTypedText,
  listKeystrokeTimes,
  pressKey,
  releaseKey,
  repairKeyEvents,
  typeKey,
} from "../../support/engine/key-events.js";

const REAL_KEY = { code: "KeyA", key: "a", keyCode: 65, repeat: false };
const PROCESS_KEY = { code: "KeyA", key: "Process", keyCode: 229, repeat: false };

const repairContent = (events, edits) => repair([{ batches: [{ number: 0, events, edits, focusLosses: [] }] }]);
const createEdit = (time, inputType, text) => ({ time, inputType, text, position: 0, removed: 0 });
const listFlags = ({ keystrokes }, flag) => keystrokes.map((keystroke) => Number(keystroke[flag] ?? 0)).join("");

describe("doubled keydowns", () => {
  test.each([
    ["both processed", [pressKey(PROCESS_KEY, 0), pressKey(PROCESS_KEY, 2)]],
    ["processed, then real", [pressKey(PROCESS_KEY, 0), pressKey(REAL_KEY, 2)]],
    ["processed with no code, then real", [pressKey({ ...PROCESS_KEY, code: "" }, 0), pressKey(REAL_KEY, 2)]],
    ["with a keyup between them", [...typeKey(PROCESS_KEY, 0, 1), pressKey(REAL_KEY, 2)]],
    ["both real", [pressKey(REAL_KEY, 0), pressKey(REAL_KEY, 2)]],
  ])("%s: one keystroke", (_, events) => {
    const typing = repairKeyEvents(events, releaseKey(REAL_KEY, 80));
    expect(typing.keystrokes).toEqual([
      { code: "KeyA", character: "a", role: "LETTER", press: 0, release: 80, stream: 0, follows: false },
    ]);
    expect(getNonzeroCounts(typing)).toMatchObject({ doubledDowns: 1 });
  });

  test("of two keys may be interleaved", () => {
    const otherKey = { ...PROCESS_KEY, code: "KeyB" };
    const downs = [PROCESS_KEY, otherKey, PROCESS_KEY, otherKey].map(pressKey);
    expect(listKeystrokeTimes(repairKeyEvents(downs, releaseKey("KeyA", 80), releaseKey("KeyB", 90)))).toEqual([
      ["KeyA", 0, 80],
      ["KeyB", 1, 90],
    ]);
  });

  test("take the character of another layout from the keyup", () => {
    const up = releaseKey({ code: "KeyA", key: "q" }, 80);
    expect(getTypedText(repairKeyEvents(pressKey(PROCESS_KEY, 0), pressKey(PROCESS_KEY, 2), up))).toBe("q");
  });
});

describe("injected keys", () => {
  const createBurst = (codes, holdMs) => codes.flatMap((code, index) => typeKey(code, 202 + 2 * index, holdMs));

  test.each([
    ["a Backspace and a letter", createBurst(["Backspace", "KeyE"], 1), "0110"],
    ["the same, held by a timer", createBurst(["Backspace", "KeyE"], 30), "0110"],
    ["a text expansion", createBurst(["Backspace", "Backspace", "KeyH", "KeyI", "Space"], 0), "0111110"],
    ["not a frozen page's keys", createBurst(["KeyT", "KeyE", "KeyH", "Backspace", "KeyE"], 1), "0000000"],
    ["not two keys under one finger", [...typeKey("Backspace", 400, 90), ...typeKey("Equal", 402, 50)], "0000"],
  ])("%s", (_, events, expected) => {
    expect(listFlags(repairKeyEvents(typeKey("KeyS", 200), events, typeKey("KeyN", 600)), "isInjected")).toBe(expected);
  });

  test("leave its hold to the physical key of the same code", () => {
    const typing = repairKeyEvents(typeKey(REAL_KEY, 200), createBurst(["Backspace", REAL_KEY], 1));
    expect(listKeystrokeTimes(typing)).toEqual([
      ["KeyA", 200, 280],
      ["Backspace", 202, 203],
      ["KeyA", 204, 205],
    ]);
  });

  test("after a key that left no event at all, no latency spans them", () => {
    const typing = repairKeyEvents(typeKey("KeyE", 0), createBurst(["Backspace", "KeyE"], 1), typeKey("KeyN", 400));
    expect(assessQuality(typing).prose.keystrokes).toMatchObject([{ code: "KeyE" }, { code: "KeyN", follows: false }]);
  });
});

describe("a processed key", () => {
  test.each([
    ["that inserts its own letter is not composed", [createEdit(5, "insertText", "a")], "0"],
    ["that inserts other text is composed", [createEdit(5, "insertText", "啊")], "1"],
    ["whose effect is unknown is composed", [], "1"],
  ])("%s", (_, edits, expected) => {
    expect(listFlags(repairContent(typeKey(PROCESS_KEY, 0), edits), "isComposed")).toBe(expected);
  });

  test("after a dead key is not composed", () => {
    const events = [
      ...typeKey({ code: "Quote", key: "Dead", keyCode: 229 }, 0),
      ...typeKey({ code: "KeyE", key: "é", keyCode: 229 }, 200),
    ];
    const edits = [createEdit(5, "insertCompositionText", "´"), createEdit(205, "insertCompositionText", "é")];
    expect(listFlags(repairContent(events, edits), "isComposed")).toBe("00");
  });
});

describe.each(["chromium", "firefox"])("recordings of fcitx5 in %s", (browser) => {
  function assessRecording(scenario) {
    const { events, edits } = JSON.parse(
      readFileSync(`test/fixtures/input-methods/${browser}-${scenario}.json`, "utf8"),
    );
    return assessQuality(repairContent(events, edits));
  }

  test.each(["pinyin", "hangul", "unikey", "unikey-no-preedit"])("%s is an input method", (scenario) => {
    const { defects } = assessRecording(scenario);
    expect(defects.filter((defect) => defect === "INPUT_METHOD").length).toBeGreaterThan(0.95 * defects.length);
  });

  test("Latin typing keeps every keystroke, and only those with true times are scored", () => {
    const { typing, prose } = assessRecording("latin");
    expect(getNonzeroCounts(typing)).not.toHaveProperty("doubledDowns");
    expect(getTypedText(typing)).toContain("Rivers shape the towns that grow beside them.");
    expect(prose.length > 0.95 * typing.keystrokes.length).toBe(browser === "firefox");
  });
});
