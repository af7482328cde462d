import { isChallengeAnswered, selectChallengeWords } from "../../../src/engine/monitoring/challenge.js";
import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { simulateUniformTyping, simulateEssay } from "../../support/simulated-class.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { repairEvents } from "../../support/simulated-profiles.js";

test("a challenge favors a user's distinctive keys, and accepts a typo but no padding", () => {
  const typical = repairEvents(simulateEssay("ada", 1, 4_000).content.events).keystrokes;
  const slowOnL = typical.map((key) => (key.code === "KeyL" ? { ...key, release: key.release + 250 } : key));
  const generateChallenges = (keystrokes) =>
    [1, 2, 3, 4, 5].map((seed) => selectChallengeWords(fitProfile([keystrokes]), createSeededRandom(seed)));
  const countL = (keystrokes) => generateChallenges(keystrokes).join().split("l").length;
  expect(countL(slowOnL)).toBeGreaterThan(1.4 * countL(typical));

  const [text] = generateChallenges(typical);
  const isAccepted = (typed) => isChallengeAnswered(repairEvents(simulateUniformTyping(typed)).keystrokes, text);
  expect([text, text.replace("e", "x"), text.slice(0, 100), `${text} ${text}`].map(isAccepted)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
