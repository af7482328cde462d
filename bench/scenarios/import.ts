import { join } from "node:path";
import { getRowPerEventRates } from "../baselines/row-per-event.js";
import type { Figure } from "../harness/figures.js";
import { repeatUsers } from "../harness/real-typing.js";
import { COURSE_ID } from "../harness/seeded-server.js";
import type { BenchmarkContext } from "../harness/benchmark-context.js";

/** Peak memory varies by about this factor with the timing of garbage collection. */
const MEMORY_TOLERANCE_FACTOR = 1.25;
/**
 * The small import ends before the heap reaches its steady size, so growth is measured from the large import to this
 * multiple of it.
 */
const TABLE_COPY_COUNT = 3;

export async function* measureImport(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite } = context.sizes;
  const plain = await getRowPerEventRates(context);
  const small = (await context.getSeededServer(smallSite)).importResult;
  const { deployment, tablePath, importResult: large } = await context.getSeededServer(largeSite);
  const baseline = { name: "row per event, 1 sender", value: plain.oneSender };

  const computeEventRate = ({ stdout, ms }: typeof small): number => (1_000 * JSON.parse(stdout).events) / ms;
  yield { work: `Import and enroll ${smallSite} essays`, value: computeEventRate(small), unit: "events/s", baseline };
  yield {
    work: `Import and enroll ${largeSite} essays`,
    value: computeEventRate(large),
    unit: "events/s",
    baseline,
    target: { atLeast: 20 },
  };
  yield {
    work: "The same, peak memory",
    value: large.peakMiB,
    unit: "MiB",
    baseline: { name: `${smallSite} essays`, value: small.peakMiB },
  };
  const repeatedDeployment = await context.createDeployment();
  const repeatedTablePath = join(repeatedDeployment.directory, "repeated.csv.gz");
  await repeatUsers(tablePath, repeatedTablePath, TABLE_COPY_COUNT);
  yield {
    work: `Peak memory for ${TABLE_COPY_COUNT * largeSite} essays`,
    value: (await repeatedDeployment.runCommand("import", repeatedTablePath, "--course", COURSE_ID, "--enroll"))
      .peakMiB,
    unit: "MiB",
    baseline: { name: `${largeSite} essays`, value: large.peakMiB },
    target: { atMost: MEMORY_TOLERANCE_FACTOR },
  };
  const [{ bytes }] = await deployment.querySql<{ bytes: number }>(
    `SELECT (pg_total_relation_size('"TrieNode"') + pg_total_relation_size('"Profile"'))::float8 AS bytes`,
  );
  yield { work: "An essay's trie rows and profile on disk", value: bytes / largeSite / 1024, unit: "KiB" };
}
