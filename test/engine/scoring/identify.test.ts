import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { attributePassages, identify } from "../../../src/engine/scoring/identify.js";
import { assessSubmittedTyping } from "../../../src/engine/submitted-typing.js";
import { verify } from "../../../src/engine/verify-rhythm.js";
import {
  simulateEvents,
  concatenateTypings,
  quantizeEvents,
  simulateProfile,
  IMPOSTOR,
  simulateSession,
  hideKeys,
} from "../../support/simulated-profiles.js";

const profiles = [1, 2, 3, 4, 5].map(simulateProfile);

describe("identify", () => {
  test("ranks the author first, with scores descending", () => {
    const { ranking, best } = identify(simulateSession(3, 3), profiles, 4);
    const scores = ranking.map(({ score }) => score);
    expect([ranking.length, ranking[0].index, best]).toEqual([4, 2, "PROBABLY_AUTHOR"]);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  });

  test("says when the author is none of the candidates", () => {
    expect(identify(simulateSession(IMPOSTOR, 3), profiles, 10).best).toBe("PROBABLY_NOT_AUTHOR");
  });

  test("ranks on a few words, but rules nobody out", () => {
    const { ranking, best } = identify(simulateSession(IMPOSTOR, 3, 25), profiles, 10);
    expect([ranking.length, best]).toEqual([5, "UNSURE"]);
  });

  test("ranks nobody when nothing can be compared", () => {
    const emptyResult = { ranking: [], best: "UNSURE" };
    expect(identify(simulateSession(1, 3), [], 10)).toEqual(emptyResult);
    expect(identify(quantizeEvents(simulateEvents(IMPOSTOR, 3), 100), profiles, 10)).toEqual(emptyResult);
    expect(identify(hideKeys(simulateEvents(1, 3)), profiles, 10)).toEqual(emptyResult);
  });

  test("finds the author in a large gallery, where the same score is weaker evidence", () => {
    const gallery = [...Array(2000).fill(profiles[1]), fitProfile([simulateSession(1, 1, 250).keystrokes])];
    const phrases = [3, 4, 5, 6, 7, 8].map((day) => simulateSession(1, day, 45));
    const countIdentified = (candidates) =>
      phrases.filter((phrase) => identify(phrase, candidates, 1).best === "PROBABLY_AUTHOR").length;
    expect(countIdentified(gallery)).toBeLessThan(countIdentified(gallery.slice(-2)));

    const { ranking, best } = identify(simulateSession(1, 3), gallery, 100);
    expect([ranking.length, ranking[0].index, best]).toEqual([100, 2000, "PROBABLY_AUTHOR"]);
  });

  test("is unsure between two profiles of one person", () => {
    expect(identify(simulateSession(1, 3), [profiles[0], profiles[0]], 2).best).toBe("UNSURE");
  });

  test("can't rule out somebody with hardly any enrollment", () => {
    const smallProfile = fitProfile([simulateSession(IMPOSTOR, 1, 30).keystrokes]);
    expect(identify(simulateSession(IMPOSTOR, 3), [smallProfile], 1).best).toBe("UNSURE");
  });
});

test.each([
  ["a classmate", 4, 3],
  ["an impostor", IMPOSTOR, "NOBODY_ENROLLED"],
])("a passage by %s is attributed rightly", (_, typist, author) => {
  const typing = concatenateTypings(
    simulateSession(1, 3, 400),
    simulateSession(typist, 3, 400),
    simulateSession(1, 4, 400),
  );
  const { passages } = verify(typing, profiles[0], profiles.slice(1));
  expect(attributePassages(assessSubmittedTyping({ typing }).probe, passages, profiles)).toEqual([0, author, 0]);
});
