// Checks the rates in docs/live-checks.md. The attacks are simulated; the genuine typing is real.
import { join } from "node:path";
import { isReplay } from "../../src/engine/attack-detection/replay.js";
import { looksScripted } from "../../src/engine/attack-detection/scripted.js";
import { createSeededRandom } from "../../src/engine/math/random.js";
import { readCorpus } from "../../src/formats/corpus.js";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA;
const WINDOW_KEYSTROKE_COUNT = 500;
const random = createSeededRandom(1);

const splitIntoWindows = (corpus, maxWindowCount) =>
  corpus.flatMap((session) =>
    Array.from(
      { length: Math.min(maxWindowCount, Math.floor(session.keystrokes.length / WINDOW_KEYSTROKE_COUNT)) },
      (_, window) => ({
        ...session,
        keystrokes: session.keystrokes.slice(window * WINDOW_KEYSTROKE_COUNT, (window + 1) * WINDOW_KEYSTROKE_COUNT),
      }),
    ),
  );

function reportFlaggedPercent(label, items, isFlagged) {
  const flaggedPercent = (100 * items.filter(isFlagged).length) / items.length;
  process.stdout.write(`${label}: ${flaggedPercent.toFixed(2)}% of ${items.length} flagged\n`);
  return flaggedPercent;
}

/** Replaces the timings with values from `drawTimings`. */
function replaceTimings(typing, drawTimings) {
  let press = 0;
  const keystrokes = typing.keystrokes.map((keystroke) => {
    const { latency, hold } = drawTimings();
    press += Math.max(1, latency);
    return { ...keystroke, press, release: press + Math.max(1, hold) };
  });
  return { keystrokes, quality: { ...typing.quality, clockStep: null } };
}

(dataDirectory ? describe : describe.skip)("forged typing", () => {
  const corpora = {};
  let windows;

  beforeAll(async () => {
    for (const name of ["buffalo-free", "buffalo-copied", "klicke"])
      corpora[name] = await readCorpus(join(dataDirectory, `${name}.csv.gz`));
    windows = splitIntoWindows(corpora["buffalo-free"], Infinity);
  }, 600_000);

  test("real typing is rarely flagged as scripted", () => {
    expect(reportFlaggedPercent("buffalo-free", windows, looksScripted)).toBeLessThanOrEqual(0.5);
    expect(reportFlaggedPercent("klicke", splitIntoWindows(corpora.klicke, 2), looksScripted)).toBeLessThanOrEqual(0.5);
  });

  test("constant, jittered and histogram-drawn timings are flagged as scripted", () => {
    const pool = windows.flatMap(({ keystrokes }) =>
      keystrokes.slice(1).map(({ press, release }, index) => ({
        latency: press - keystrokes[index].press,
        hold: (release ?? press) - press,
      })),
    );
    const drawFromPool = () => pool[random.drawInteger(pool.length)];
    const createScriptedCheck = (drawTimings) => (typing) => looksScripted(replaceTimings(typing, drawTimings));
    const drawJittered = () => ({ latency: 160 + 40 * random.drawNormal(), hold: 85 + 15 * random.drawNormal() });
    expect(
      reportFlaggedPercent(
        "constant",
        windows,
        createScriptedCheck(() => ({ latency: 143, hold: 77 })),
      ),
    ).toBeGreaterThanOrEqual(98);
    expect(reportFlaggedPercent("jittered", windows, createScriptedCheck(drawJittered))).toBeGreaterThanOrEqual(98);
    expect(
      reportFlaggedPercent(
        "histogram",
        windows,
        createScriptedCheck(() => ({ latency: drawFromPool().latency, hold: drawFromPool().hold })),
      ),
    ).toBeGreaterThanOrEqual(90);
  });

  test("a jittered copy is a replay, and typing the same text on another day is not", () => {
    const listUserSessions = (corpus, { user }) => corpus.filter((other) => other.user === user);
    const createReplayCheck = (jitter) => (window) => {
      const copy = window.keystrokes.map((keystroke) => ({
        ...keystroke,
        press: keystroke.press + 1e5 + jitter * random.drawNormal(),
      }));
      return isReplay(
        copy,
        listUserSessions(corpora["buffalo-free"], window).map(({ keystrokes }) => keystrokes),
      );
    };
    expect(reportFlaggedPercent("replayed with 5 ms of jitter", windows, createReplayCheck(5))).toBeGreaterThanOrEqual(
      99,
    );
    expect(
      reportFlaggedPercent("replayed with 10 ms of jitter", windows, createReplayCheck(10)),
    ).toBeGreaterThanOrEqual(95);

    const copied = corpora["buffalo-copied"];
    const isFalseReplay = (window) =>
      isReplay(
        window.keystrokes,
        listUserSessions(copied, window)
          .filter(({ session }) => session !== window.session)
          .map(({ keystrokes }) => keystrokes),
      );
    expect(
      reportFlaggedPercent("the same text on another day", splitIntoWindows(copied, Infinity), isFalseReplay),
    ).toBeLessThanOrEqual(0.5);
  });
});
