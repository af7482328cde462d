import { getRowPerEventRates } from "../baselines/row-per-event.js";
import type { Figure } from "../harness/figures.js";
import { type IngestRates, measureIngestRates, CONCURRENT_SENDER_COUNT } from "../harness/ingest-rates.js";
import type { BenchmarkContext } from "../harness/benchmark-context.js";

export async function* measureIngest(context: BenchmarkContext): AsyncGenerator<Figure> {
  const plain = await getRowPerEventRates(context);
  const deployment = await context.createDeployment();
  const measured = await measureIngestRates(
    deployment,
    await deployment.startServer(),
    "Batch",
    context.sizes.loadSeconds,
  );
  await deployment.remove();

  const createFigure = (work: string, rate: keyof IngestRates, unit: string, target?: Figure["target"]): Figure => {
    return { work, value: measured[rate], unit, baseline: { name: "row per event", value: plain[rate] }, target };
  };
  yield createFigure("Ingest, 1 sender", "oneSender", "events/s", { atLeast: 10 });
  yield createFigure(`Ingest, ${CONCURRENT_SENDER_COUNT} senders`, "manySenders", "events/s", { atLeast: 10 });
  yield createFigure("Ingest, server's CPU for a batch", "cpuMsPerBatch", "ms");
  yield { work: "Ingest, an event on disk", value: measured.bytesPerEvent, unit: "bytes", target: { atMost: 16 } };
  yield { work: "The same, a row per event", value: plain.bytesPerEvent, unit: "bytes" };
}
