import fc from "fast-check";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { type KeyEvent, MODIFIERS } from "../../../src/engine/keystrokes/types.js";
import {
  createBatch,
  getNonzeroCounts,
  getTypedText,
  listKeystrokeTimes,
  pressKey,
  releaseKey,
  repairKeyEvents,
  typeKey,
  typeKeys,
} from "../../support/engine/key-events.js";

describe("a held key", () => {
  test.each([true, undefined])("is one keystroke, with repeat %s", (repeat) => {
    const repeats = [500, 533, 566].map((time) => pressKey({ code: "KeyA", repeat }, time));
    const typing = repairKeyEvents(pressKey("KeyA", 0), repeats, releaseKey("KeyA", 580));
    expect(listKeystrokeTimes(typing)).toEqual([["KeyA", 0, 580]]);
    expect(getNonzeroCounts(typing)).toEqual({ repeats: 3 });
  });

  test("is one keystroke when its last repeat shares a tick with its keyup", () => {
    const downs = [0, 500, 532].map((time) => pressKey("KeyA", time));
    expect(listKeystrokeTimes(repairKeyEvents(downs, releaseKey("KeyA", 532)))).toEqual([["KeyA", 0, 532]]);
  });

  test("is one keystroke after an hour", () => {
    const downs = Array.from({ length: 120_000 }, (_, index) => pressKey("KeyA", index * 30));
    expect(listKeystrokeTimes(repairKeyEvents(downs, releaseKey("KeyA", 3_600_000)))).toEqual([["KeyA", 0, 3_600_000]]);
  });

  test("is no keystroke if only its repeats were seen", () => {
    const typing = repairKeyEvents(pressKey({ code: "KeyA", repeat: true }, 0), releaseKey("KeyA", 20));
    expect(listKeystrokeTimes(typing)).toEqual([]);
    expect(getNonzeroCounts(typing)).toEqual({ repeats: 1, strayReleases: 1 });
  });
});

describe("a lost release", () => {
  test.each([
    ["repeat is false", [pressKey({ code: "KeyA", repeat: false }, 300)]],
    ["another key came between", [...typeKey("KeyB", 100), pressKey("KeyA", 300)]],
    ["the repeat delay has passed", [pressKey("KeyA", 1500)]],
  ])("leaves no hold, and the next press is new, when %s", (_, events) => {
    const typing = repairKeyEvents(pressKey("KeyA", 0), events, releaseKey("KeyA", 1600));
    expect(typing.keystrokes.filter(({ code }) => code === "KeyA").map(({ release }) => release)).toEqual([null, 1600]);
    expect(getNonzeroCounts(typing)).toEqual({ lostReleases: 1 });
  });

  test("under Cmd on macOS doesn't discard the key's next press", () => {
    const typing = repairKeyEvents(
      pressKey("MetaLeft", 0),
      pressKey("KeyA", 100),
      releaseKey("MetaLeft", 200),
      typeKey("KeyA", 400),
    );
    expect(listKeystrokeTimes(typing).slice(1)).toEqual([
      ["KeyA", 100, null],
      ["KeyA", 400, 480],
    ]);
    expect(getTypedText(typing)).toBe("a");
  });

  test("is inferred from a loss of focus", () => {
    const typing = repair([{ batches: [createBatch(0, [pressKey("KeyA", 0), ...typeKey("KeyA", 400)], [50])] }]);
    expect(listKeystrokeTimes(typing)).toEqual([
      ["KeyA", 0, null],
      ["KeyA", 400, 480],
    ]);
  });

  test("is inferred from the modifiers of a later event", () => {
    const typing = repairKeyEvents(
      pressKey("AltLeft", 0),
      typeKey({ code: "KeyA", modifiers: [] }, 900),
      releaseKey("AltLeft", 2000),
    );
    expect(listKeystrokeTimes(typing)[0]).toEqual(["AltLeft", 0, null]);
    expect(getNonzeroCounts(typing)).toEqual({ lostReleases: 1, strayReleases: 1 });
  });
});

test.each([
  [{ code: "KeyA", key: "A" }, { code: "KeyA", key: "a" }, "KeyA"],
  [{ code: "KeyQ", key: "A", keyCode: 65 }, { key: "a", keyCode: 65 }, "KeyQ"],
  [{ key: "A" }, { key: "a" }, "KeyA"],
  [{ key: "?" }, { key: "/" }, "Slash"],
  [{ key: "Ж" }, { key: "ж" }, "Semicolon"],
  [{ key: "Ά" }, { key: "α" }, "KeyA"],
  [{ key: "Ա" }, { key: "ա" }, "Keyա"],
])("down %j pairs with up %j", (pressed, released, code) => {
  const typing = repairKeyEvents(pressKey(pressed, 0), releaseKey(released, 90));
  expect(listKeystrokeTimes(typing)).toEqual([[code, 0, 90]]);
  expect(getTypedText(typing)).toBe(pressed.key);
  expect(getNonzeroCounts(typing)).toEqual({ shiftedReleases: 1 });
});

test("a keyup with no keydown is ignored", () => {
  const typing = repairKeyEvents(releaseKey("CapsLock", 0), typeKey("KeyA", 100));
  expect(listKeystrokeTimes(typing)).toEqual([["KeyA", 100, 180]]);
  expect(getNonzeroCounts(typing)).toEqual({ strayReleases: 1 });
});

test("keys may overlap", () => {
  const typing = repairKeyEvents(
    pressKey("KeyT", 0),
    pressKey("KeyH", 60),
    releaseKey("KeyT", 90),
    releaseKey("KeyH", 150),
  );
  expect(listKeystrokeTimes(typing)).toEqual([
    ["KeyT", 0, 90],
    ["KeyH", 60, 150],
  ]);
  expect(getNonzeroCounts(typing)).toEqual({ overlaps: 1 });
});

test("two Shifts with the same name are two keystrokes", () => {
  const typing = repairKeyEvents(typeKey({ key: "Shift" }, 0, 200), typeKey({ key: "Shift" }, 150, 200));
  expect(listKeystrokeTimes(typing)).toEqual([
    ["ShiftLeft", 0, 200],
    ["ShiftLeft", 150, 350],
  ]);
});

test("placeholder keys use their code, or else are counted as unidentified", () => {
  const hidden = [{ keyCode: 229 }, { key: "Unidentified", code: "" }, { key: "Process", keyCode: 229 }];
  expect(getTypedText(repairKeyEvents(typeKeys(hidden.map((key) => ({ ...key, code: "KeyK" })))))).toBe("kkk");
  const typing = repairKeyEvents(typeKeys(hidden));
  expect(typing.keystrokes.map(({ code }) => code)).toEqual(Array(3).fill("Unidentified"));
  expect(getNonzeroCounts(typing)).toEqual({ unidentifiedPresses: 3 });
});

test("events with no key are ignored", () => {
  const typing = repairKeyEvents(typeKeys([{}, { code: "", key: "", keyCode: 0 }, "KeyA"]));
  expect(listKeystrokeTimes(typing)).toEqual([["KeyA", 300, 380]]);
  expect(getNonzeroCounts(typing)).toEqual({ keylessEvents: 4 });
});

test.each([500, 0])("a press at 500 released at %d is kept, with no hold", (end) => {
  const typing = repairKeyEvents(pressKey("Backspace", 500), releaseKey("Backspace", end), typeKey("Backspace", 700));
  expect(listKeystrokeTimes(typing)).toEqual([
    ["Backspace", 500, null],
    ["Backspace", 700, 780],
  ]);
  expect(getNonzeroCounts(typing)).toEqual({ zeroHolds: 1 });
});

describe("batches and streams", () => {
  const first = [...typeKey("KeyA", 0), pressKey("KeyB", 100)];
  const second = [releaseKey("KeyB", 190), ...typeKey("KeyC", 200)];
  const summarizeKeystrokes = (streams) =>
    repair(streams).keystrokes.map((key) => [key.stream, key.follows, key.release]);

  test("a key may go down in one batch and up in the next", () => {
    const batches = [createBatch(0, first), createBatch(1, second)];
    expect(summarizeKeystrokes([{ batches }])).toEqual([
      [0, false, 80],
      [0, true, 190],
      [0, true, 280],
    ]);
  });

  test("nothing spans a missing batch", () => {
    const batches = [createBatch(0, first), createBatch(2, second)];
    expect(summarizeKeystrokes([{ batches }])).toEqual([
      [0, false, 80],
      [0, true, null],
      [0, false, 280],
    ]);
  });

  test("nothing spans two streams", () => {
    const streams = [{ batches: [createBatch(0, first)] }, { batches: [] }, { batches: [createBatch(0, second)] }];
    expect(summarizeKeystrokes(streams)).toEqual([
      [0, false, 80],
      [0, true, null],
      [2, false, 280],
    ]);
  });
});

test("keystrokes on a coarse clock are recovered, however tied events are ordered", () => {
  const row = fc.tuple(fc.constantFrom("KeyA", "KeyB", "ShiftLeft", "ControlLeft"), fc.nat(4), fc.nat(8));
  fc.assert(
    fc.property(fc.array(row, { maxLength: 30 }), (draws) => {
      const rows: [string, number, number][] = [];
      let now = 0;
      for (const [code, gapTicks, holdTicks] of draws) {
        now = Math.max(now + 16 * (gapTicks + 1), rows.findLast(([other]) => other === code)?.[2] ?? 0);
        rows.push([code, now, now + 16 * holdTicks]);
      }
      const events = rows.flatMap(([code, press, release]) => [pressKey(code, press), releaseKey(code, release)]);
      const sortEvents = (tieOrder: number) =>
        events.toSorted((a, b) => a.time - b.time || tieOrder * a.type.localeCompare(b.type));
      const expected = rows.map(([code, press, release]) => [code, press, release > press ? release : null]);
      for (const order of [events, sortEvents(0), sortEvents(1), sortEvents(-1)])
        expect(listKeystrokeTimes(repairKeyEvents(order))).toEqual(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("any events give keystrokes in press order, and every event is accounted for", () => {
  const event = fc.record(
    {
      type: fc.constantFrom("DOWN", "UP"),
      time: fc.oneof(fc.nat(10), fc.nat(3000), fc.double({ noNaN: true, noDefaultInfinity: true })),
      code: fc.constantFrom("", "KeyA", "ShiftLeft", "AltRight", "ControlLeft", "MetaLeft"),
      key: fc.constantFrom("", "a", "A", "Dead", "Process", "AltGraph", "\ud800", "\0"),
      keyCode: fc.constantFrom(0, 16, 65, 229, -1),
      repeat: fc.boolean(),
      modifiers: fc.subarray([...MODIFIERS]),
    },
    { requiredKeys: ["type", "time"] },
  );
  fc.assert(
    fc.property(fc.array(event, { maxLength: 60, size: "max" }), (events) => {
      const { keystrokes, quality } = repairKeyEvents(events as KeyEvent[]);
      const keyupCount = keystrokes.length - quality.lostReleases + quality.strayReleases;
      const keydownCount = keystrokes.length + quality.repeats + quality.doubledDowns;
      expect(keydownCount + keyupCount + quality.keylessEvents).toBe(events.length);
      expect(keystrokes.every((key, index) => index === 0 || key.press >= keystrokes[index - 1].press)).toBe(true);
      expect(keystrokes.every(({ press, release }) => release === null || release > press)).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
