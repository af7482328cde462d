import { evaluateScenarios } from "../../../src/engine/evaluation/protocols/scenarios.js";
import { FILLER_SCENARIOS } from "../../../src/engine/evaluation/scenarios/filler.js";
import { INPUT_PATH_SCENARIOS } from "../../../src/engine/evaluation/scenarios/input-paths.js";
import { toAppendOnlyKeystrokes } from "../../../src/engine/evaluation/scenarios/keystrokes.js";
import { PADDING_SCENARIOS } from "../../../src/engine/evaluation/scenarios/padding.js";
import { recordStream, toSessionInput } from "../../../src/engine/evaluation/scenarios/recording.js";
import { TURN_SCENARIOS } from "../../../src/engine/evaluation/scenarios/turns.js";
import { createStudy } from "../../../src/engine/evaluation/study.js";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { simulatedProse } from "../../../src/engine/simulation/index.js";
import { simulateCorpus } from "../../support/evaluation-corpus.js";

const corpus = simulateCorpus(4, 2, 600);
const [student, impostor] = [corpus[0], corpus[2]].map(toAppendOnlyKeystrokes);
const [studentText, impostorText] = [0, 2].map((seed) => simulatedProse(seed, 600));

const buildDocument = (scenario, sources = { student, impostor }) =>
  scenario.buildDocument({ ...sources, random: createSeededRandom(1) });
const findScenario = (scenarios, name) => scenarios.find((scenario) => scenario.name === name);

/** `count` presses of one letter key, so that a text shows who typed each character. */
const repeatLetter = (character, count) =>
  Array.from({ length: count }, (_, index) => ({
    code: `Key${character.toUpperCase()}`,
    character,
    press: 100 * index,
    release: 100 * index + 50,
    follows: index > 0,
  }));

function replayEdits({ edits }) {
  let text = "";
  for (const edit of edits) text = text.slice(0, edit.position) + edit.text + text.slice(edit.position + edit.removed);
  return text;
}

describe("recording", () => {
  test("is the inverse of repair, and gives the text that was typed", () => {
    const document = recordStream(student);
    expect(repair(toSessionInput(document, "keys alone").streams).keystrokes).toEqual(student);
    expect(document.finalText).toBe(studentText);
  });

  test("omits navigation keys and shortcuts, and puts all streams on one clock", () => {
    const [letter] = repeatLetter("a", 1);
    const keystrokes = [
      { ...letter, press: 9000 },
      { code: "ArrowLeft", character: null, follows: true },
      { code: "KeyV", character: null, modifiers: ["CONTROL"], follows: true },
      { ...letter, stream: 1 },
    ];
    expect(toAppendOnlyKeystrokes({ keystrokes })).toMatchObject([
      { code: "KeyA", press: 300, stream: 0 },
      { code: "KeyA", press: 600, stream: 0 },
    ]);
  });

  test.each([
    ["edits and text", true, studentText],
    ["keys and text", false, studentText],
    ["keys alone", false, null],
  ])("uploads %s", (upload, hasEdits, finalText) => {
    const session = toSessionInput(recordStream(student), upload);
    expect([session.streams[0].batches[0].edits.length > 0, session.finalText]).toEqual([hasEdits, finalText]);
  });
});

describe("documents", () => {
  test("the edits of the last stream give the final text, except where that stream is not handed in", () => {
    const inconsistent = [...PADDING_SCENARIOS, ...FILLER_SCENARIOS, ...TURN_SCENARIOS, ...INPUT_PATH_SCENARIOS].filter(
      (scenario) => {
        const { contents, finalText } = buildDocument(scenario);
        return replayEdits(contents.at(-1)) !== finalText;
      },
    );
    expect(inconsistent.map(({ name }) => name)).toEqual(["the student's essay, not handed in"]);
  });

  test("padding and filler leave the impostor's text intact", () => {
    for (const scenario of PADDING_SCENARIOS) {
      expect(buildDocument(scenario).finalText.slice(0, impostorText.length)).toBe(impostorText);
    }
    for (const scenario of FILLER_SCENARIOS.filter(({ author }) => author === "impostor")) {
      expect(buildDocument(scenario).finalText).toBe(impostorText);
    }
  });

  test.each([
    ["Backspaces", "<".repeat(50)],
    ["selection", "<"],
  ])("filler is twice as long as each piece, and is deleted by %s", (deletion, deletionKeys) => {
    const scenario = findScenario(FILLER_SCENARIOS, `pieces of 25, deleted by ${deletion}`);
    const document = buildDocument(scenario, { student: repeatLetter("s", 60), impostor: repeatLetter("i", 50) });
    const { keystrokes } = repair(toSessionInput(document, "keys alone").streams);
    expect(keystrokes.map(({ character }) => character ?? "<").join("")).toBe(
      ("i".repeat(25) + "s".repeat(50) + deletionKeys).repeat(2),
    );
  });

  test("turns alternate, and give each typist half of the text", () => {
    const sources = { student: repeatLetter("s", 2000), impostor: repeatLetter("i", 2000) };
    const { finalText } = buildDocument(findScenario(TURN_SCENARIOS, "turns of 50"), sources);
    expect(finalText).toMatch(/^((s{50}i{50}){15}|(i{50}s{50}){15})$/);
  });

  test("a path can cover the middle third of one stream", () => {
    const scenario = findScenario(INPUT_PATH_SCENARIOS, "pinyin in a third");
    const { contents, finalText } = buildDocument(scenario, { student: repeatLetter("s", 30), impostor });
    expect(contents).toHaveLength(1);
    expect(finalText).toMatch(/^s{10}\p{Script=Han}{10}s{10}$/u);
  });
});

describe("evaluateScenarios", () => {
  const study = createStudy(corpus, { groups: [{ name: "first", includes: (user) => user === "1" }] });
  const createScenario = (name, author, properties = {}) => ({
    name,
    author,
    upload: "edits and text",
    buildDocument: (sources) => recordStream(sources[author]),
    ...properties,
  });
  const getText = ({ keystrokes }) => recordStream(keystrokes).finalText;
  const userByText = new Map(corpus.map((session) => [getText(session), session.user]));

  /** A stub method that recognizes a user by their text. It checks that the tested session is not enrolled. */
  const oracle = {
    fitModel: (sessions) => ({ user: sessions[0].user, texts: sessions.map(getText) }),
    verifyRecording({ finalText }, models, claim) {
      expect(models.flatMap(({ texts }) => texts)).not.toContain(finalText);
      const isGenuine = userByText.get(finalText) === models[claim].user;
      return { verdict: isGenuine ? "MATCH" : "MISMATCH", reviewPriority: isGenuine ? 0 : 5, passages: [] };
    },
  };

  test("counts each scenario's results by the student's group, and compares them with its baseline", () => {
    const scenarios = [
      createScenario("forged", "impostor"),
      createScenario("genuine", "student", { baseline: "forged" }),
      createScenario("mislabeled", "student", { transformEnrollment: (session) => ({ ...session, user: "other" }) }),
    ];
    const rejected = { matched: { value: 0 }, marked: { value: 1 }, queued: { value: 1 }, queuedChange: null };
    const accepted = { matched: { value: 1 }, marked: { value: 0 }, queued: { value: 0 }, queuedChange: { value: -1 } };
    expect(evaluateScenarios(study, oracle, scenarios, { classSizes: [2] })).toMatchObject([
      { scenario: "forged", group: "everyone", trials: 8, ...rejected },
      { scenario: "forged", group: "first", trials: 2, ...rejected },
      { scenario: "genuine", group: "everyone", trials: 8, ...accepted },
      { scenario: "genuine", group: "first", trials: 2, ...accepted },
      { scenario: "mislabeled", group: "everyone", trials: 8, ...rejected },
      { scenario: "mislabeled", group: "first", trials: 2, ...rejected },
    ]);
  });

  test("rejects a corpus of short sessions", () => {
    expect(() =>
      evaluateScenarios(createStudy(simulateCorpus(2, 2, 100)), oracle, TURN_SCENARIOS, { classSizes: [1] }),
    ).toThrow("a session to enroll and a test session of 500 keystrokes.");
  });
});
