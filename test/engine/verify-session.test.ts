import fc from "fast-check";
import { REVIEW_PRIORITY } from "../../src/engine/decision/parameters.js";
import { repair, verify, verifySession } from "../../src/engine/index.js";
import { selectCohort } from "../../src/engine/scoring/cohort.js";
import { assessSubmittedTyping } from "../../src/engine/submitted-typing.js";
import { COHORT_SIZE } from "../../src/engine/scoring/parameters.js";
import { INPUT_PATHS } from "../../src/engine/simulation/input-paths.js";
import { SimulatedWork } from "../support/engine/simulated-work.js";
import { simulateEssay, simulateUniformTyping } from "../support/simulated-class.js";
import { IMPOSTOR, repairEvents, simulateProfile } from "../support/simulated-profiles.js";

const STUDENT = 1;
const [profile, ...gallery] = [STUDENT, 2, 3, 4].map(simulateProfile);
const { NEEDS_A_LOOK } = REVIEW_PRIORITY;

/** Text that shares no phrase with the simulated prose. */
const createForeignText = (length) => Array.from({ length: length / 5 }, (_, index) => `zq${index % 10}x `).join("");
const typeEssay = (typist, length = 900) => new SimulatedWork().type(typist, length);
const verifyWork = (session, claim = {}) => verifySession(session, { profile, gallery, ...claim });
const onPhone = INPUT_PATHS.androidTouch.transform;

function handInAfterGap(work, unrecordedLength, cause = "DECLINED") {
  const finalText = work.text + createForeignText(unrecordedLength);
  return work.toSession({ finalText, excusedGaps: [{ cause, before: null }] });
}

test.each([
  ["genuine work", typeEssay(STUDENT).toSession(), "MATCH", [], "verified"],
  ["an impostor's work", typeEssay(IMPOSTOR).toSession(), "MISMATCH", [], "unlike"],
  [
    "an impostor's passage",
    typeEssay(STUDENT).type(IMPOSTOR, 400).toSession(),
    "PARTIAL_MISMATCH",
    ["MIXED_PASSAGES"],
    "verified",
  ],
  [
    "a quotation of a fifth",
    typeEssay(STUDENT).paste(createForeignText(230)).toSession(),
    "MATCH",
    ["LARGE_PASTE"],
    "verified",
  ],
  [
    "mostly pasted work",
    typeEssay(STUDENT).paste(createForeignText(2000)).toSession(),
    "NOT_TYPED",
    ["TEXT_NOT_TYPED"],
    "pasted",
  ],
  [
    "text written after a withdrawal",
    handInAfterGap(typeEssay(STUDENT), 2000),
    "DECLINED",
    ["RECORDING_DECLINED"],
    "declined",
  ],
  [
    "text that couldn't be recorded",
    handInAfterGap(typeEssay(STUDENT), 2000, "UNAVAILABLE"),
    "NOT_RECORDED",
    ["RECORDING_UNAVAILABLE"],
    "unrecorded",
  ],
  [
    "a paste before a withdrawal",
    handInAfterGap(typeEssay(STUDENT).paste("A pasted essay. ".repeat(60)), 9000),
    "NOT_TYPED",
    ["TEXT_NOT_TYPED", "RECORDING_DECLINED"],
    "declined",
  ],
  [
    "work from a phone",
    new SimulatedWork().type(IMPOSTOR, 900, onPhone).toSession(),
    "UNCHECKABLE",
    ["TOUCH_KEYBOARD", "MOSTLY_UNCHECKABLE"],
    "uncheckable",
  ],
  [
    "two fifths from a phone",
    typeEssay(STUDENT).startStream().type(IMPOSTOR, 600, onPhone).toSession(),
    "INCONCLUSIVE",
    ["TOUCH_KEYBOARD", "TOO_LITTLE_VERIFIED"],
    "verified",
  ],
])("%s", (_, session, finding, reasons, largestCategory) => {
  const result = verifyWork(session);
  expect([result.finding, result.reasons]).toEqual([finding, reasons]);
  expect(result.reviewPriority >= NEEDS_A_LOOK).toBe(/MISMATCH|NOT_TYPED/.test(finding));
  expect(result.coverage[largestCategory]).toBeGreaterThan(0.5);
  expect(Object.values(result.coverage).reduce((first, second) => first + second)).toBeCloseTo(1);
});

test.each(["", " <p></p>", "Answer below."])("the blank answer %j has nothing to judge", (finalText) => {
  const result = verifyWork(new SimulatedWork().toSession({ finalText, templateText: "Answer below." }));
  expect(result).toMatchObject({ finding: "EMPTY", reasons: ["EMPTY_TEXT"], coverage: null });
  expect(result.reviewPriority).toBeLessThan(NEEDS_A_LOOK);
});

test("without a profile, the text is undecided", () => {
  const result = verifyWork(typeEssay(STUDENT).toSession(), { profile: null });
  expect(result).toMatchObject({ finding: "NOT_ENROLLED", coverage: { undecided: expect.closeTo(1, 1) } });
});

test.each(Object.entries(INPUT_PATHS))("genuine work through %s has its true reason, and accuses nobody", (_, path) => {
  const result = verifyWork(new SimulatedWork().type(STUDENT, 900, path.transform).toSession());
  expect(result.finding).toBe(path.defect ? "UNCHECKABLE" : "MATCH");
  if (path.defect) expect(result.reasons).toEqual([path.defect, "MOSTLY_UNCHECKABLE"]);
});

test("the result lists what was set aside", () => {
  const work = typeEssay(STUDENT);
  const from = repair(work.streams).keystrokes.length;
  const { setAside, verdict } = verifyWork(work.press(["ArrowLeft", "ArrowRight"], 50).toSession());
  expect([verdict, setAside]).toEqual(["MATCH", [{ from, to: from + 50, reason: "NOT_PROSE" }]]);
});

test("the student's deleted typing earns no MATCH for an impostor's text", () => {
  const work = new SimulatedWork();
  for (let piece = 0; piece < 16; piece++) work.type(IMPOSTOR, 50).typeAndDelete(STUDENT, 100);
  expect(verifyWork(work.toSession()).finding).toBe("MISMATCH");
  expect(verifyWork(work.toSession({ finalText: null })).finding).toBe("MISMATCH");
});

test("somebody else's deleted typing doesn't count against the student", () => {
  expect(verifyWork(typeEssay(STUDENT).typeAndDelete(IMPOSTOR, 900).toSession()).finding).toBe("MATCH");
});

describe("with keys alone, where Backspaces may have deleted nothing", () => {
  const verifyKeys = (deletedTypist, lastTypist) => {
    const work = typeEssay(deletedTypist).press(["Backspace"], 1000).type(lastTypist, 400);
    return verifyWork({ typing: repair(work.streams) });
  };

  test.each([
    ["deleted", IMPOSTOR, STUDENT],
    ["surviving", STUDENT, IMPOSTOR],
  ])("an impostor's %s typing needs a look", (_, deletedTypist, lastTypist) => {
    expect(verifyKeys(deletedTypist, lastTypist).reviewPriority).toBeGreaterThan(NEEDS_A_LOOK);
  });

  test("a student who starts again is a MATCH", () => {
    expect(verifyKeys(STUDENT, STUDENT).finding).toBe("MATCH");
  });
});

test("`verify` scores deleted typing too", () => {
  const work = typeEssay(STUDENT).type(IMPOSTOR, 600).press(["Backspace"], 650);
  expect(verify(repair(work.streams), profile, gallery).passages.at(-1).verdict).toBe("MISMATCH");
});

test("short turns of the student and an impostor are no MATCH", () => {
  const work = new SimulatedWork();
  for (let turn = 0; turn < 12; turn++) work.type(STUDENT, 90).type(IMPOSTOR, 30);
  expect(verifyWork(work.toSession()).verdict).toBe("INCONCLUSIVE");
});

test("a replay is flagged, even beside much deleted typing or a withdrawal", () => {
  const earlierSessions = [repair(typeEssay(STUDENT).streams).keystrokes];
  const result = verifyWork(handInAfterGap(typeEssay(STUDENT).typeAndDelete(STUDENT, 4000), 2000), { earlierSessions });
  expect(result).toMatchObject({ finding: "UNUSUAL_TIMINGS", reviewPriority: NEEDS_A_LOOK, coverage: { verified: 0 } });
});

test("unsupervised enrollment is stated beside a MATCH", () => {
  const result = verifyWork(typeEssay(STUDENT).toSession(), { isEnrollmentUnsupervised: true });
  expect([result.finding, result.reasons]).toEqual(["MATCH", ["UNSUPERVISED_ENROLLMENT"]]);
});

test("adding anything that leaves the text unchanged never lowers the review priority", () => {
  const createWork = fc.constantFrom(
    () => typeEssay(IMPOSTOR, 600),
    () => typeEssay(STUDENT, 600).type(IMPOSTOR, 400),
    () => typeEssay(STUDENT, 400).paste(createForeignText(600)),
    () => typeEssay(STUDENT, 500),
  );
  const path = fc.constantFrom((content) => content, ...Object.values(INPUT_PATHS).map(({ transform }) => transform));
  const keys = fc.constantFrom(["ArrowLeft", "ArrowRight"], ["ShiftLeft"], ["ControlLeft", "F2", "Escape"]);
  const addition = fc.oneof(
    fc.constant((work) => work.startStream()),
    fc.tuple(keys, fc.nat(1200)).map(
      ([codes, count]) =>
        (work) =>
          work.press(codes, count),
    ),
    fc.tuple(fc.integer({ min: 5, max: 1200 }), path).map(
      ([length, transform]) =>
        (work) =>
          work.typeAndDelete(STUDENT, length, transform),
    ),
    fc.tuple(fc.integer({ min: 5, max: 600 }), path).map(([length, transform]) => (work) => {
      const { text } = work;
      return work.startStream("").type(STUDENT, length, transform).startStream(text);
    }),
  );
  const gaps = fc.constantFrom([], [{ cause: "DECLINED", before: null }]);
  fc.assert(
    fc.property(
      createWork,
      fc.array(addition, { minLength: 1, maxLength: 3 }),
      gaps,
      (create, additions, excusedGaps) => {
        const before = verifyWork(create().toSession());
        const after = verifyWork(additions.reduce((work, add) => add(work), create()).toSession({ excusedGaps }));
        expect(after.reviewPriority).toBeGreaterThanOrEqual(before.reviewPriority);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each(Object.entries(INPUT_PATHS).filter(([, { defect }]) => defect))(
  "text added through %s doesn't hide an impostor's",
  (_, { transform }) => {
    const result = verifyWork(typeEssay(IMPOSTOR, 600).type(STUDENT, 1800, transform).toSession());
    expect(result.finding).toBe("MISMATCH");
  },
);

test("scripted timings are reported, except by `verify`, which scores the rhythm alone", () => {
  const typing = repairEvents(simulateUniformTyping(simulateEssay(1, 3).text));
  expect(verifySession({ typing }, { profile, gallery }).reasons).toContain("SCRIPTED");
  expect(verify(typing, profile, gallery).reasons).not.toContain("SCRIPTED");
});

test("claims that share a cache have the results that each has alone", () => {
  const session = typeEssay(STUDENT).toSession();
  const cache = {};
  for (const claimed of [gallery[0], profile]) {
    const claim = { profile: claimed, gallery: gallery.slice(1) };
    expect(verifySession(session, claim, { cache })).toEqual(verifySession(session, claim));
  }
});

test("the compared profiles are the cohort and the nearest of the rest, without the claimed one", () => {
  const largeGallery = [profile, ...Array.from({ length: 100 }, () => ({ ...gallery[0] })), { ...profile }];
  const { prose } = assessSubmittedTyping(typeEssay(STUDENT).toSession()).probe;
  const comparedIndices = selectCohort(prose, profile, largeGallery).compared.map((other) =>
    largeGallery.indexOf(other),
  );
  expect(comparedIndices.slice(0, COHORT_SIZE)).toEqual(Array.from({ length: COHORT_SIZE }, (_, index) => index + 1));
  expect(comparedIndices).toContain(largeGallery.length - 1);
  expect(comparedIndices.length).toBeLessThan(largeGallery.length - 1);
});
