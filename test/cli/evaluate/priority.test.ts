import { writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { formatKeystrokeTable, simulateCorpus } from "../../support/evaluation-corpus.js";
import { Installation } from "../../support/installation.js";
import { waitUntil } from "../../support/wait.js";

const MAX_NICE_VALUE = 19;

(process.platform === "linux" ? test : test.skip)("an evaluation runs at a lower CPU priority", async () => {
  const installation = await Installation.create(null);
  try {
    const path = join(installation.directory, "essays.csv");
    writeFileSync(path, formatKeystrokeTable(simulateCorpus(8, 3, 1250)));
    const evaluation = installation.spawn(["evaluate", path]);
    // The first line is printed after the corpus is loaded, and seconds before the last protocol ends.
    await waitUntil(() => evaluation.stdout !== "");
    expect(getPriority(evaluation.child.pid)).toBe(Math.min(getPriority() + 10, MAX_NICE_VALUE));
  } finally {
    await installation.remove();
  }
});
