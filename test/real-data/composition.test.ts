// KLiCKe's published logs record each key's effect on the text, and come with the final texts.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compose, createEmptyStreams, MIN_ACCOUNTED_FOR } from "../../src/engine/composition/compose.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { readSessions } from "../../src/formats/read-sessions.js";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA;
const ENCODING = "windows-1252";

const computeSum = (values) => values.reduce((sum, value) => sum + value, 0);

/** Compares the mask from keys alone with the mask from edits, which show what really survived. */
function compareMasks(actual, expected) {
  const commonCount = computeSum(actual.map((bit, index) => bit & expected[index]));
  return { precision: commonCount / (computeSum(actual) || 1), recall: commonCount / computeSum(expected) };
}

async function measureEssays(directory) {
  const essays = [];
  let previousText = "The first essay has no predecessor.";
  for await (const { session, streams } of readSessions([join(directory, "csv")], { encoding: ENCODING })) {
    const text = new TextDecoder(ENCODING).decode(readFileSync(join(directory, "texts", `${session}.txt`)));
    const typing = repair(streams);
    const [withEdits, withKeys] = [compose(streams, typing, text), compose(createEmptyStreams(typing), typing, text)];
    essays.push({
      withEdits: withEdits.accountedFor,
      withKeys: withKeys.accountedFor,
      swapped: compose(createEmptyStreams(typing), typing, previousText).accountedFor,
      pasted: withEdits.shares.PASTED,
      ...compareMasks(withKeys.survivingMask, withEdits.survivingMask),
    });
    previousText = text;
  }
  return essays;
}

(dataDirectory ? test : test.skip)(
  "300 real essays are accounted for by their own keys, and not by each other's",
  async () => {
    const directory = mkdtempSync(join(tmpdir(), "keywitness-klicke-"));
    execFileSync("tar", ["-xzf", join(dataDirectory, "klicke-logs.tar.gz"), "-C", directory]);
    const essays = await measureEssays(join(directory, "klicke-logs")).finally(() =>
      rmSync(directory, { recursive: true }),
    );
    const summarizeColumn = (name) => {
      const values = essays.map((essay) => essay[name]).sort((first, second) => first - second);
      const lowCount = values.filter((value) => value < MIN_ACCOUNTED_FOR).length;
      return [name, { mean: computeSum(values) / values.length, fifthPercentile: values[15], lowCount }];
    };
    const summary = Object.fromEntries(Object.keys(essays[0]).map(summarizeColumn));
    console.table(summary);

    expect(essays).toHaveLength(300);
    expect(essays.filter(({ pasted }) => pasted > 0.1)).toHaveLength(3);
    for (const { mean, lowCount } of [summary.withEdits, summary.withKeys]) {
      expect(mean).toBeGreaterThan(0.992);
      expect(lowCount).toBe(1);
    }
    expect(summary.swapped.mean).toBeLessThan(0.02);
    expect(summary.precision.mean).toBeGreaterThan(0.98);
    expect(summary.recall.mean).toBeGreaterThan(0.98);
  },
  300_000,
);
