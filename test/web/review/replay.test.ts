import fc from "fast-check";
import { buildTimeline, ReplayBuffer } from "../../../web/review/session/replay.js";

/** Generates valid replay steps, with the expected text before the first step and after each one. */
const replayArbitrary = fc
  .array(fc.tuple(fc.nat(), fc.nat(4), fc.string(), fc.nat(200_000)), { maxLength: 30 })
  .map((changes) => {
    const texts = [""];
    let time = 0;
    const steps = changes.map(([offsetSeed, removeCount, text, pauseMs]) => {
      const characters = texts.at(-1).split("");
      const position = offsetSeed % (characters.length + 1);
      const removed = characters.splice(position, removeCount, text).length;
      texts.push(characters.join(""));
      return { time: (time += pauseMs), position, removed, text, origin: "TYPED", keystroke: null };
    });
    return { steps, texts };
  });

test("a replay shows the same text at a step, whatever the order of seeks", () => {
  const property = fc.property(replayArbitrary, fc.array(fc.nat()), ({ steps, texts }, jumps) => {
    const buffer = new ReplayBuffer(steps);
    for (const stepCount of jumps.map((jump) => jump % texts.length))
      expect(buffer.getTextAfter(stepCount)).toBe(texts[stepCount]);
  });
  fc.assert(property, { seed: 1 });
});

test("a timeline follows the text's length, and caps each pause at 60 s", () => {
  const property = fc.property(replayArbitrary, ({ steps, texts }) => {
    const points = buildTimeline(steps);
    expect(points.map(({ length }) => length)).toEqual(texts.map(({ length }) => length));
    points
      .slice(1)
      .forEach(({ time }, previousIndex) => expect(time - points[previousIndex].time).toBeLessThanOrEqual(60_000));
  });
  fc.assert(property, { seed: 1 });
});
