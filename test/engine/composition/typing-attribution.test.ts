import { repair } from "../../../src/engine/keystrokes/repair.js";
import { INPUT_PATHS, simulatedProse, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { ESSAY, FIRST } from "../../support/engine/essay-texts.js";
import { composeStreams, formatSurvivingKeys, StreamBuilder } from "../../support/engine/stream-builder.js";

function typePinyin(builder, letters) {
  for (const key of letters) builder.pressKey(key, { key: "Process" }).applyEdit("insertCompositionText", key);
  return builder.pressKey(" ", { key: "Process" }).click(builder.caret - letters.length);
}

const commitInChrome = (builder) => builder.applyEdit("insertCompositionText", "你好", 5);
const commitInSafari = (builder) =>
  builder.applyEdit("deleteCompositionText", "", 5).applyEdit("insertFromComposition", "你好");

test.each([
  ["Chrome", commitInChrome],
  ["Safari", commitInSafari],
])("converted characters are typed, by all keys of their composition, in %s", (_, commit) => {
  const builder = commit(typePinyin(new StreamBuilder(), "nihao"));
  expect(composeStreams(builder)).toMatchObject({ text: "你好", shares: { TYPED: 1 }, revisions: 0 });
  expect(formatSurvivingKeys(builder)).toBe("nihao ");
  expect(formatSurvivingKeys(builder.deleteBackward(1))).toBe("nih");
});

test("a selection that a composition replaces is deleted", () => {
  const builder = new StreamBuilder().type(FIRST).click(0).pressKey("n", { key: "Process" });
  expect(formatSurvivingKeys(builder.applyEdit("insertCompositionText", "n", FIRST.length))).toBe("n");
});

test("Korean without keydowns is composed", () => {
  const builder = new StreamBuilder().applyEdit("insertCompositionText", "ㅎ");
  for (const text of ["하", "한", "하나"]) builder.wait(150).click(0).applyEdit("insertCompositionText", text, 1);
  expect(composeStreams(builder)).toMatchObject({ text: "하나", accountedFor: 1, shares: { COMPOSED: 1 } });
});

test.each(["insertCompositionText", "insertText"])(
  "a touch keyboard's %s can enter a word, but no essay",
  (inputType) => {
    const composeText = (text) =>
      composeStreams(new StreamBuilder().pressKey("Unidentified").applyEdit(inputType, text));
    expect(composeText("predicted ")).toMatchObject({ accountedFor: 1, originCounts: { TYPED: 1, COMPOSED: 8 } });
    expect(composeText(ESSAY).originCounts).toMatchObject({ TYPED: 1, COMPOSED: 0 });
  },
);

test("a key of a touch keyboard does not account for text that a script inserts letter by letter", () => {
  const builder = new StreamBuilder().pressKey("Unidentified");
  for (const character of ESSAY) builder.applyEdit("insertText", character);
  expect(composeStreams(builder).originCounts).toMatchObject({ TYPED: 1, COMPOSED: 1 });
});

test("letters that an input method rewrites without key events keep their keystrokes", () => {
  const builder = new StreamBuilder().type("tieng").pressKey("s").click(2);
  builder.applyEdit("deleteContentBackward", "", 3).applyEdit("insertText", "éng");
  expect(composeStreams(builder)).toMatchObject({ text: "tiéng", shares: { TYPED: 1 } });
});

describe("simulated typing", () => {
  const clean = simulateTyping(simulatedTypist(1), simulatedProse(1, 600), { seed: 1 });

  test.each(Object.keys(INPUT_PATHS))("through %s is accounted for, with edits or with keys alone", (name) => {
    const content = INPUT_PATHS[name].transform(clean);
    const { text, accountedFor } = composeStreams(content);
    expect(accountedFor).toBe(1);
    // Without keydowns or edits, nothing records the letters.
    if (name !== "koreanWithoutDowns") expect(composeStreams({ ...content, edits: [] }, text).accountedFor).toBe(1);
  });

  test.each(["doubledDowns", "forwardedDowns", "injectedKeys"])("through %s keeps the user's own keys", (name) => {
    const listPressTimes = (content) => {
      const { survivingMask } = composeStreams(content);
      const { keystrokes } = repair([{ batches: [{ number: 0, ...content }] }]);
      return keystrokes.filter((_, index) => survivingMask[index]).map(({ press }) => press);
    };
    const content = INPUT_PATHS[name].transform(clean);
    expect(listPressTimes(content)).toEqual(listPressTimes(clean));
    expect(listPressTimes({ ...content, edits: [] })).toEqual(listPressTimes(clean));
  });
});
