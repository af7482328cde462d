import {
  getNonzeroCounts,
  getRoleInitials,
  getTypedText,
  pressKey,
  releaseKey,
  repairKeyEvents,
  typeKey,
  typeKeys,
} from "../../support/engine/key-events.js";

test.each([
  ["code", ["ShiftLeft", "KeyH", "KeyI", "Digit1"]],
  ["keyCode", [16, 72, 73, 49].map((keyCode) => ({ keyCode }))],
])("%s alone is read as on a US layout", (_, [shift, h, i, one]) => {
  const typing = repairKeyEvents(
    typeKey(shift, 0, 150),
    typeKeys([h, i], 100),
    typeKey(shift, 400, 150),
    typeKey(one, 450),
  );
  expect([getTypedText(typing), getRoleInitials(typing)]).toEqual(["Hi!", "SLLSB"]);
});

test("CapsLock changes the case of letters alone, and Shift undoes it", () => {
  const typing = repairKeyEvents(
    typeKeys(["CapsLock", "KeyA", "Digit1"]),
    typeKey("ShiftLeft", 500, 200),
    typeKeys(["KeyB", "KeyC", "CapsLock", "KeyD"], 600),
  );
  expect([getTypedText(typing), getRoleInitials(typing)]).toEqual(["A1bCd", "SLBSLLSL"]);
});

test("a Shift with an unknown hold applies to the next key only", () => {
  expect(getTypedText(repairKeyEvents(typeKey("ShiftLeft", 0, 0), typeKeys(["KeyH", "KeyI"], 280)))).toBe("Hi");
});

test("an event's modifiers take precedence over the inferred ones", () => {
  const keys = [
    { code: "KeyA", modifiers: ["SHIFT" as const] },
    { code: "KeyV", modifiers: ["META" as const] },
  ];
  expect(getTypedText(repairKeyEvents(typeKeys(keys)))).toBe("A");
});

test.each(["Привет", "Καλημέρα", "plaça", "हिंदी"])("%s is all letters from key alone", (word) => {
  const typing = repairKeyEvents(typeKeys([...word].map((key) => ({ key }))));
  expect([getTypedText(typing), getRoleInitials(typing), getNonzeroCounts(typing)]).toEqual([
    word,
    "L".repeat(word.length),
    {},
  ]);
});

test("any other key ends the word", () => {
  const typing = repairKeyEvents(typeKeys(["Space", "Backspace", "Enter", "ArrowLeft", "Quote", "F5"]));
  expect([getTypedText(typing), getRoleInitials(typing)]).toEqual([" \n'", "BBBBBB"]);
});

describe("a dead key", () => {
  const dead = { code: "Quote", key: "Dead" };

  test("and a letter are one letter", () => {
    const typing = repairKeyEvents(typeKeys([{ key: "f" }, dead, { code: "KeyE", key: "é" }, { key: "s" }]));
    expect([getTypedText(typing), getRoleInitials(typing), getNonzeroCounts(typing)]).toEqual([
      "fés",
      "LSLL",
      { deadKeys: 1 },
    ]);
  });

  test.each([" ", "'"])("and Space with key %j are an apostrophe", (key) => {
    const typing = repairKeyEvents(typeKeys([{ key: "l" }, dead, { code: "Space", key }, { key: "a" }, "Space"]));
    expect([getTypedText(typing), getRoleInitials(typing), getNonzeroCounts(typing)]).toEqual([
      "l'a ",
      "LSBLB",
      { deadKeys: 1 },
    ]);
  });

  test("is canceled by Backspace", () => {
    expect(getTypedText(repairKeyEvents(typeKeys([dead, "Backspace", "Space"])))).toBe(" ");
  });
});

test.each([
  ["Control and AltGraph", [{ key: "Control" }, { key: "AltGraph" }], { key: "ą" }, "ą"],
  ["Control and Alt", [{ key: "Control" }, { key: "Alt" }], { key: "ą" }, "ą"],
  ["codes alone", ["ControlLeft", "AltRight"], "KeyA", "a"],
  ["Option", [{ key: "Alt" }], { key: "ą" }, "ą"],
])("AltGr as %s types a letter", (_, held, key, letter) => {
  const typing = repairKeyEvents(
    held.flatMap((modifier) => typeKey(modifier, 0, 300)),
    typeKey(key, 100),
  );
  expect([getTypedText(typing), getRoleInitials(typing)]).toEqual([letter, `${"S".repeat(held.length)}L`]);
  expect(typing.quality).toMatchObject({ altGraphCharacters: 1, shortcuts: 0 });
});

test.each([[["ControlLeft"]], [["MetaLeft"]], [["AltLeft"]], [["ControlLeft", "AltLeft"]]])(
  "%j+V types nothing",
  (held) => {
    const typing = repairKeyEvents(
      held.flatMap((code) => typeKey(code, 0, 300)),
      typeKey({ key: "v" }, 100),
      typeKey({ key: "a" }, 400),
    );
    expect([getTypedText(typing), getRoleInitials(typing)]).toEqual(["a", `${"B".repeat(held.length)}BL`]);
    expect(typing.quality.shortcuts).toBe(1);
  },
);

describe("keys after a modifier's lost release are not shortcuts", () => {
  const hi = typeKeys(["KeyH", "KeyI"], 500);

  test("except a key whose release was also lost", () => {
    const typing = repairKeyEvents(pressKey("ControlLeft", 0), pressKey("KeyT", 100), hi);
    expect([getTypedText(typing), getNonzeroCounts(typing)]).toEqual(["hi", { lostReleases: 2, shortcuts: 1 }]);
  });

  test("when it was pressed alone", () => {
    expect(getTypedText(repairKeyEvents(pressKey("AltLeft", 0), hi))).toBe("hi");
  });

  test("when Alt+Tab later returns the focus with a keyup", () => {
    expect(getTypedText(repairKeyEvents(pressKey("AltLeft", 0), hi, releaseKey("AltLeft", 60_000)))).toBe("hi");
  });
});
