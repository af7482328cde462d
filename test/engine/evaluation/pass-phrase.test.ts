import { jest } from "@jest/globals";
import { evaluatePassPhrase } from "../../../src/engine/evaluation/protocols/pass-phrase.js";
import { createStudy } from "../../../src/engine/evaluation/study.js";
import { DETECTORS } from "../../../src/engine/evaluation/baselines/detectors/index.js";
import { toPhraseSample } from "../../../src/engine/phrase/sample.js";
import { toTimings } from "../../../src/engine/phrase/timings.js";
import { simulatePhraseCorpus } from "../../support/phrase-samples.js";

const corpus = simulatePhraseCorpus(5, 20);
afterEach(() => jest.restoreAllMocks());

describe("the trials", () => {
  const sessionsByTimings = new Map(
    corpus.map((typing) => [String(toTimings(toPhraseSample(typing.keystrokes))), typing]),
  );
  const findSession = (timings) => sessionsByTimings.get(String(timings));

  /** Runs the protocol, and records each scored probe with the training data of the detector that scored it. */
  function recordScorerCalls(conditions) {
    const calls = [];
    jest.spyOn(DETECTORS, "gaussian").mockImplementation(({ genuine, cohort }) => (probe) => {
      const cohortUsers = cohort.map((samples) => findSession(samples[0]).user);
      return calls.push({ genuine: genuine.map(findSession), cohortUsers, probe: findSession(probe) });
    });
    evaluatePassPhrase(createStudy(corpus), { detectors: ["gaussian"], steps: [[]], classes: [2], ...conditions });
    return calls;
  }

  test.each([undefined, 3])(
    "score each probe once, with a model that was not trained on it (enrollEvery: %s)",
    (enrollEvery) => {
      const calls = recordScorerCalls({ enrollEvery });
      const names = calls.map(({ genuine, probe }) => `${genuine[0].user} ${probe.user} ${probe.session}`);
      expect([names.length, new Set(names).size]).toEqual([5 * (10 + 4 * 5), 5 * (10 + 4 * 5)]);
      for (const { genuine, cohortUsers, probe } of calls) {
        expect(genuine).not.toContain(probe);
        expect(cohortUsers).toHaveLength(2);
        expect(cohortUsers).not.toContain(probe.user);
      }
      expect(Math.max(...calls.map(({ genuine }) => Number(genuine[0].session)))).toBe(enrollEvery ? 18 : 9);
    },
  );

  test.each([
    [false, ["0", "1", "2", "3", "4"]],
    [true, ["15", "16", "17", "18", "19"]],
  ])("use the impostors' first or last samples (practisedImpostors: %s)", (practisedImpostors, sessions) => {
    const impostorCalls = recordScorerCalls({ practisedImpostors }).filter(
      ({ genuine, probe }) => genuine[0].user !== probe.user,
    );
    expect(new Set(impostorCalls.map(({ probe }) => probe.session))).toEqual(new Set(sessions));
  });
});
