import fc from "fast-check";
import { splitIntoClasses } from "../../../src/engine/evaluation/classes.js";
import { buildDocuments } from "../../../src/engine/evaluation/documents.js";
import { buildFolds } from "../../../src/engine/evaluation/folds.js";
import { LIKELIHOOD } from "../../../src/engine/evaluation/likelihood-method.js";
import { evaluateGhostWriters } from "../../../src/engine/evaluation/protocols/ghost-writers.js";
import { evaluateOtherDays } from "../../../src/engine/evaluation/protocols/other-days.js";
import { evaluatePassages } from "../../../src/engine/evaluation/protocols/passages.js";
import { evaluateOneSentence, evaluateThousandTypists } from "../../../src/engine/evaluation/protocols/sentences.js";
import { evaluateVerdicts } from "../../../src/engine/evaluation/protocols/verdicts.js";
import { concatenateTypings, shuffleLetters } from "../../../src/engine/evaluation/samples.js";
import { buildSpeedGroups } from "../../../src/engine/evaluation/speed-groups.js";
import { createStudy } from "../../../src/engine/evaluation/study.js";
import { createEmptyQualityReport } from "../../../src/engine/keystrokes/quality-report.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { verifySession } from "../../../src/engine/verify-session.js";
import { simulateCorpus } from "../../support/evaluation-corpus.js";

/** Tags every keystroke with its user and session, so that a stub method can inspect its inputs. */
function createTaggedCorpus(userCount, sessionCount, length) {
  return Array.from({ length: userCount * sessionCount }, (_, index) => {
    const tag = { user: `${Math.floor(index / sessionCount) + 1}`, session: `${(index % sessionCount) + 1}` };
    const keystrokes = Array.from({ length }, (_, keystrokeIndex) => {
      const press = keystrokeIndex * 100 * Number(tag.user);
      return { ...tag, code: "KeyA", press, release: press + 50, stream: 0, follows: keystrokeIndex > 0 };
    });
    return { ...tag, keystrokes, quality: createEmptyQualityReport() };
  });
}

const listDistinct = (keystrokes, field) => [...new Set(keystrokes.map((keystroke) => keystroke[field]))];

/** A stub method that is always correct, except on user 3's probes. Throws if a probe's session was enrolled. */
const ORACLE = {
  fitModel(sessions) {
    const keystrokes = sessions.flatMap((session) => session.keystrokes);
    return { user: keystrokes[0].user, sessions: listDistinct(keystrokes, "session") };
  },
  scoreCandidates: ({ keystrokes }, models) =>
    models.map(({ user, sessions }) => {
      const userKeystrokes = keystrokes.filter((keystroke) => keystroke.user === user);
      if (userKeystrokes.some(({ session }) => sessions.includes(session))) throw new Error("The probe was enrolled.");
      return userKeystrokes.length > 0 === (keystrokes[0].user === "3") ? -2 : 2;
    }),
  scoreClaims: (probe, models, claims) => claims.map((claim) => ORACLE.scoreCandidates(probe, [models[claim]])[0]),
  verifyClaims: (probe, models, claims) =>
    ORACLE.scoreClaims(probe, models, claims).map((score) => ({ score, verdict: score > 0 ? "MATCH" : "MISMATCH" })),
};

const corpus = createTaggedCorpus(4, 3, 300);
const groups = ["1", "3"].map((name) => ({ name, includes: (user) => user === name }));
const study = createStudy(corpus, { groups });

describe("other days", () => {
  test("counts errors by group, with four windows per session, and omits a length that no session reaches", () => {
    const steps = [];
    expect(evaluateOtherDays(study, ORACLE, [50, 301], (...step) => steps.push(step))).toMatchObject([
      { group: "everyone", keystrokes: 50, candidates: 4, probes: 48, wrong: { value: 0.25 } },
      { group: "1", probes: 12, wrong: { value: 0 } },
      { group: "3", probes: 12, wrong: { value: 1 } },
    ]);
    expect(steps.at(-1)).toEqual([12, 12]);
  });

  test("also reports results without the development users, who remain candidates", () => {
    const split = createStudy(corpus, { developmentUsers: new Set(["3"]) });
    expect(evaluateOtherDays(split, ORACLE, ["whole"])).toMatchObject([
      { group: "everyone", probes: 12, wrong: { value: 0.25 } },
      { group: "everyone, held out", candidates: 4, probes: 9, wrong: { value: 0 } },
    ]);
  });

  test("a user with one session is a candidate in every fold, but supplies no probe", () => {
    expect(evaluateOtherDays(createStudy(corpus.slice(0, 7)), ORACLE, [250])).toMatchObject([
      { candidates: 3, probes: 6 },
    ]);
  });

  test.each([
    [corpus.slice(0, 3), 50, "An evaluation requires at least 2 users, but the corpus has 1."],
    [[corpus[0], corpus[3]], 50, "The protocol requires users with at least 2 sessions, but every user has only 1."],
    [corpus, 900, "Too few users have both a session to enroll and a test session of probe length 900."],
  ])("rejects a corpus that is too small (%#)", (smallCorpus, keystrokes, message) => {
    expect(() => evaluateOtherDays(createStudy(smallCorpus), ORACLE, [keystrokes])).toThrow(message);
  });
});

describe("enrollment", () => {
  const listFirstUserSessions = (folds) => folds.map(({ models }) => models[0].sessions);

  test("of one session rotates through the sessions", () => {
    expect(listFirstUserSessions(buildFolds(study, ORACLE, 1))).toEqual([["2"], ["3"], ["1"]]);
  });

  test("from another corpus excludes the tested sitting, and users who are not in both", () => {
    const folds = buildFolds(
      createStudy(createTaggedCorpus(4, 2, 9), { enrollmentCorpus: createTaggedCorpus(3, 3, 9) }),
      ORACLE,
    );
    expect(folds[0].models).toHaveLength(3);
    expect(listFirstUserSessions(folds)).toEqual([
      ["2", "3"],
      ["1", "3"],
    ]);
  });
});

describe("ghost-writers", () => {
  const conditions = { enrolledSessions: ["all"], classSize: [2, 1], keystrokes: ["whole"] };

  test("every user is tested in one full-size class, which contains none of its impostors", () => {
    const property = fc.property(fc.integer({ min: 1, max: 60 }), fc.nat(99), (size, extraCount) => {
      const classes = splitIntoClasses(2 * size + extraCount, size);
      const tested = classes.flatMap(({ members }) => members).sort((a, b) => a - b);
      expect(tested).toEqual([...Array(2 * size + extraCount).keys()]);
      for (const { enrolled, members, impostors } of classes) {
        expect(new Set(enrolled).size).toBe(size);
        expect(enrolled.slice(0, members.length)).toEqual(members);
        expect(impostors.filter((impostor) => enrolled.includes(impostor))).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
    expect(() => splitIntoClasses(9, 5)).toThrow(
      "A class size of 5 requires 10 users, half of them as impostors, but the corpus has 9.",
    );
  });

  test("each impostor probe is claimed as every enrolled user, whatever the class size", () => {
    const expectedMetrics = { genuineTrials: 12, impostorTrials: 24, eer: { value: 0.25 } };
    expect(evaluateGhostWriters(createStudy(corpus), ORACLE, conditions)).toMatchObject([
      { classSize: 2, ...expectedMetrics },
      { classSize: 1, ...expectedMetrics },
    ]);
  });

  test("a claim limit reduces only the impostor trials", () => {
    const expectedMetrics = { genuineTrials: 12, impostorTrials: 12 };
    expect(evaluateGhostWriters(createStudy(corpus), ORACLE, { ...conditions, claims: 1 })).toMatchObject([
      expectedMetrics,
      expectedMetrics,
    ]);
  });

  test("the likelihood method's scores are those of the verdicts that the server gives", () => {
    const [probe, ...enrolled] = simulateCorpus(2, 2, 1100);
    const profiles = enrolled.map((session) => LIKELIHOOD.fitModel([session]));
    const expected = profiles.map(
      (profile, index) => verifySession({ typing: probe }, { profile, gallery: profiles.toSpliced(index, 1) }).score,
    );
    expect(LIKELIHOOD.scoreClaims(probe, profiles, [0, 1, 2])).toEqual(
      expected.map((score) => expect.closeTo(score, 9)),
    );
  });

  test("verdicts are grouped by the probe's typist", () => {
    const createRates = (MATCH) => ({
      MATCH: { value: MATCH },
      MISMATCH: { value: 1 - MATCH },
      INCONCLUSIVE: { value: 0 },
    });
    expect(evaluateVerdicts(study, ORACLE, { ...conditions, classSize: [2] })).toMatchObject([
      {
        group: "everyone",
        honest: { trials: 12, ...createRates(0.75) },
        stranger: { trials: 24, ...createRates(0.25) },
      },
      {
        group: "1",
        honest: createRates(1),
        stranger: createRates(0),
        cllr: { value: expect.closeTo(Math.log2(1.01), 9) },
      },
      {
        group: "3",
        honest: createRates(0),
        stranger: createRates(1),
        cllr: { value: expect.closeTo(Math.log2(101), 9) },
      },
    ]);
  });
});

describe("sentences", () => {
  const sentences = createStudy(createTaggedCorpus(6, 15, 30));

  test("identification concatenates the last five, and verification uses one per impostor", () => {
    expect(evaluateThousandTypists(sentences, ORACLE)).toMatchObject([{ probes: 6, wrong: { value: 1 / 6 } }]);
    expect(evaluateOneSentence(sentences, ORACLE)).toMatchObject([
      { impostors: "enrolled", genuineTrials: 30, impostorTrials: 30 },
      { impostors: "not enrolled", genuineTrials: 30, impostorTrials: 30 },
    ]);
    expect(() => evaluateOneSentence(study, ORACLE)).toThrow(
      "The protocol requires 2 users with 15 sessions each, but the corpus has 0.",
    );
  });

  test("an impostor who is not enrolled is never among the models", () => {
    const presenceMethod = {
      ...ORACLE,
      scoreClaims: (probe, models, claims) =>
        claims.map(() => +models.some(({ user }) => user === probe.keystrokes[0].user)),
    };
    expect(evaluateOneSentence(sentences, presenceMethod).map(({ eer }) => eer.value)).toEqual([0.5, 0]);
  });

  test("concatenation preserves each part's timings and inserts the pause between parts", () => {
    const { keystrokes } = concatenateTypings(createTaggedCorpus(2, 1, 2), 5000);
    expect(keystrokes.map(({ press, release, follows }) => [press, release, follows])).toEqual([
      [5000, 5050, false],
      [5100, 5150, true],
      [10100, 10150, true],
      [10300, 10350, true],
    ]);
  });
});

describe("passages", () => {
  const essays = createTaggedCorpus(4, 3, 1300);

  test("a forged document has the impostor's keystrokes exactly in impostorRange", () => {
    const [, , { typing, impostorRange }] = buildDocuments(essays[0], [essays[3]], createSeededRandom(1));
    const users = typing.keystrokes.map(({ user }) => user).join("");
    expect(users).toBe("1".repeat(impostorRange.start) + "2".repeat(400) + "1".repeat(1200 - impostorRange.end));
  });

  test("an oracle finds every impostor passage and marks no genuine document", () => {
    const verifyFromTags = (probe, models, [claim]) => {
      ORACLE.scoreCandidates(probe, models);
      const isImpostor = ({ user }) => user !== models[claim].user;
      const from = probe.keystrokes.findIndex(isImpostor);
      const passage = { from, to: probe.keystrokes.findLastIndex(isImpostor) + 1, verdict: "MISMATCH" };
      return [from < 0 ? { verdict: "MATCH", passages: [] } : { verdict: "INCONCLUSIVE", passages: [passage] }];
    };
    const genuineMetrics = { found: null, marked: { value: 0 }, matched: { value: 1 } };
    expect(evaluatePassages(createStudy(essays), { ...ORACLE, verifyClaims: verifyFromTags }, [2])).toMatchObject([
      { kind: "forged", documents: 24, found: { value: 1 }, matched: { value: 0 } },
      { kind: "honest, short", documents: 12, meanKeystrokes: 1200, ...genuineMetrics },
      { kind: "honest, whole session", documents: 12, meanKeystrokes: 1300, ...genuineMetrics },
      { kind: "honest, several sessions", documents: 4, meanKeystrokes: 2600, ...genuineMetrics },
    ]);
  });
});

test("speed groups are terciles of the users", () => {
  // 100 to 600 ms a keystroke is 120, 60, 40, 30, 24 and 20 words per minute.
  const { people } = createStudy(createTaggedCorpus(6, 1, 9));
  const members = buildSpeedGroups(people).map(({ name, includes }) => [
    name,
    people.map(({ user }) => user).filter(includes),
  ]);
  expect(Object.fromEntries(members)).toEqual({
    "under 28 wpm": ["5", "6"],
    "28 to 47 wpm": ["3", "4"],
    "47 wpm or more": ["1", "2"],
  });
});

test("shuffleLetters applies the same permutation to every session, and only to letters", () => {
  const createSession = (codes) => ({ keystrokes: codes.map((code) => ({ code })) });
  const [first, second] = shuffleLetters([
    createSession(["KeyA", "Space", "KeyB"]),
    createSession(["KeyB", "Space", "KeyA"]),
  ]);
  expect(first.keystrokes).toEqual(second.keystrokes.toReversed());
  expect(first.keystrokes.map(({ code }) => code)).toEqual([
    expect.stringMatching(/^Key[^A]$/),
    "Space",
    expect.stringMatching(/^Key[^B]$/),
  ]);
});
