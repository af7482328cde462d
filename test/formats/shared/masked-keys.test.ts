import { repair } from "../../../src/engine/keystrokes/repair.js";
import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { isFitToEnroll } from "../../../src/engine/quality/enrollment-fitness.js";
import { verifySession } from "../../../src/engine/verify-session.js";
import { simulateCorpus } from "../../support/evaluation-corpus.js";
import { joinRows, useSampleReader } from "../../support/format-samples.js";

const { readSample } = useSampleReader();

const [enrolled, essay] = simulateCorpus(1, 2, 1500);
const claim = { profile: fitProfile([enrolled.keystrokes]), gallery: [] };
const maskedKeystrokes = essay.keystrokes.map((keystroke) => ({
  ...keystroke,
  code: keystroke.code.replace(/^Key.$/, "x"),
}));

const KEYSTROKE_TABLE = joinRows([
  ["key,press,release"],
  ...maskedKeystrokes.map(({ code, press, release }) => [code, press, release]),
]);
const EVENT_TABLE = joinRows([
  ["key,direction,time"],
  ...maskedKeystrokes.flatMap(({ code, press, release }) => [
    [code, "down", press],
    [code, "up", release],
  ]),
]);

test.each([
  ["keystrokes", KEYSTROKE_TABLE],
  ["events", EVENT_TABLE],
])("masked letters in a table of %s are set aside as such, and can't be enrolled", async (_, content) => {
  const { sessions, skipped } = await readSample("ana.csv", content);
  const [{ streams }] = sessions;
  expect(skipped).toContainEqual(expect.stringContaining("masked keys"));
  expect(verifySession({ streams }, claim)).toMatchObject({
    verdict: "INSUFFICIENT_DATA",
    score: null,
    reasons: ["MASKED_KEYS", "MOSTLY_UNCHECKABLE"],
  });
  expect(isFitToEnroll(repair(streams))).toBe(false);
});

test("overlapping masked keystrokes keep their own holds", async () => {
  const { keystrokes, quality } = repair((await readSample("ana.csv", KEYSTROKE_TABLE)).sessions[0].streams);
  const listTimes = (items) => items.map(({ press, release }) => [press, release]);
  expect(quality.overlaps).toBeGreaterThan(0);
  expect(listTimes(keystrokes)).toEqual(listTimes(essay.keystrokes));
});

test("a masked key sets aside no ordinary typing beside it", () => {
  const keystrokes = essay.keystrokes.with(0, { ...essay.keystrokes[0], code: "Masked0" });
  expect(verifySession({ typing: { ...essay, keystrokes } }, claim).verdict).toBe("MATCH");
});
