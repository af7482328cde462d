import { join } from "node:path";
import { evaluateTakeovers } from "../../src/engine/evaluation/protocols/takeovers.js";
import { readCorpus } from "../../src/formats/corpus.js";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA ?? "";

(dataDirectory ? test : test.skip)(
  "a takeover is detected within a median of 100 keystrokes, with at most one false alarm in 50,000",
  async () => {
    const result = evaluateTakeovers(await readCorpus(join(dataDirectory, "buffalo-free.csv.gz")));
    console.log(result);
    expect(result.medianDelay).toBeLessThanOrEqual(100);
    expect(result.falseAlarmCount).toBeLessThanOrEqual(result.genuineKeystrokeCount / 50_000);
  },
  600_000,
);
