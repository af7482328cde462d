// The "Other days" protocol of docs/accuracy.md, through a running server.
import { join } from "node:path";
import { readCorpus } from "../../src/formats/corpus.js";
import { useServer } from "../support/installation.js";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA;
const WINDOW_KEYSTROKE_COUNT = 500;
const SITTINGS = ["0", "1", "2"];

const toEvents = (keystrokes) =>
  keystrokes.flatMap(({ code, press, release }) => [
    { type: "DOWN", code, time: press },
    { type: "UP", code, time: release ?? press },
  ]);

(dataDirectory ? describe : describe.skip)("buffalo-free", () => {
  const fixture = useServer();
  const trials = [];

  async function identifyWindows({ user, session, keystrokes }) {
    for (let window = 0; window < Math.min(4, Math.floor(keystrokes.length / WINDOW_KEYSTROKE_COUNT)); window++) {
      const id = `${user}/${session}/${window}`;
      const events = toEvents(keystrokes.slice(window * WINDOW_KEYSTROKE_COUNT, (window + 1) * WINDOW_KEYSTROKE_COUNT));
      await fixture.admin.ingest({ sessionId: id, userId: user, events });
      const query = `query ($id: ID!) {
        tree: authorship(sessionId: $id, method: CONTEXT_TREE, first: 1) { candidates { user { id } } }
        likelihood: authorship(sessionId: $id, first: 1) { candidates { user { id } } } }`;
      trials.push({ user, ...(await fixture.admin.query(query, { id })) });
    }
  }

  function computeErrorPercent(method, isSameKeyboard) {
    const group = trials.filter(({ user }) => user <= "075" === isSameKeyboard);
    return (100 * group.filter((trial) => trial[method].candidates[0].user.id !== trial.user).length) / group.length;
  }

  beforeAll(async () => {
    const file = join(dataDirectory, "buffalo-free.csv.gz");
    await fixture.installation.runJson(["import", file, "--enroll"]);
    const corpus = await readCorpus(file);
    for (const sitting of SITTINGS) {
      const probes = corpus.filter(({ session }) => session === sitting);
      for (const { user } of probes) await fixture.admin.unenroll(`${user}/${sitting}`);
      for (const probe of probes) await identifyWindows(probe);
      for (const { user } of probes) await fixture.admin.enroll(`${user}/${sitting}`);
    }
  }, 900_000);

  test("the context tree's error rates are within half a point of an independent implementation's", () => {
    const measured = [computeErrorPercent("tree", true), computeErrorPercent("tree", false)];
    console.log(
      `Context tree, ${trials.length} probes, % wrong with the same and a changed keyboard: ${measured.join(", ")}`,
    );
    expect(measured[0]).toBeCloseTo(4.9, 0);
    expect(measured[1]).toBeCloseTo(29.8, 0);
  });

  test("the default method makes under a tenth of those errors", () => {
    expect(computeErrorPercent("likelihood", true)).toBeLessThan(computeErrorPercent("tree", true) / 10);
    expect(computeErrorPercent("likelihood", false)).toBeLessThan(computeErrorPercent("tree", false) / 10);
  });
});
