// The memory that analysis needs for the largest sessions that the limits allow.
import { writeFileSync } from "node:fs";
import { LIMITS } from "../../src/common/limits.js";
import type { Edit } from "../../src/engine/keystrokes/types.js";
import { type ApiClient, ApiError, buildIngestBody } from "../harness/api-client.js";
import { type BenchmarkContext, PROBE_KEYSTROKE_COUNT } from "../harness/benchmark-context.js";
import type { Figure } from "../harness/figures.js";
import { ingestLongDocument, type SessionAddress } from "../harness/long-document.js";
import { createRange, measureElapsedMs, readResidentMiB } from "../harness/measure.js";
import { CLOSE_MUTATION, VERIFICATION_QUERY } from "../harness/queries.js";
import type { SeededServer } from "../harness/seeded-server.js";

const PASTE_LENGTH = 1_000_000;
const MAX_PASTE_COUNT = Math.ceil(LIMITS.bytesPerSession / PASTE_LENGTH);
const MB_PER_MIB = 2 ** 20 / 1e6;
/** Written to /proc/PID/clear_refs, this resets the process's peak resident memory. */
const RESET_PEAK_COMMAND = "5";

function createPasteAndDeletion(time: number, position: number, text: string): Edit[] {
  return [
    { time, inputType: "insertFromPaste", position, text, removed: 0 },
    { time, inputType: "deleteContentBackward", position, text: "", removed: text.length },
  ];
}

/** Adds `editCount` small edits and then up to `pasteCount` large pastes, which all leave the text as it is. */
async function fillSession(
  api: ApiClient,
  address: SessionAddress,
  { position, editCount, pasteCount }: Record<"position" | "editCount" | "pasteCount", number>,
): Promise<void> {
  let batch = 0;
  const sendEdits = (edits: Edit[]): Promise<unknown> =>
    api.postBody(
      buildIngestBody({ ...address, streamId: "last", batch: batch++ }, JSON.stringify({ events: [], edits })),
    );
  for (let remainingCount = editCount; remainingCount > 0; remainingCount -= LIMITS.eventsPerBatch) {
    const pairCount = Math.floor(Math.min(remainingCount, LIMITS.eventsPerBatch) / 2);
    await sendEdits(createRange(pairCount).flatMap(() => createPasteAndDeletion(batch, position, "x")));
  }
  try {
    for (const index of createRange(pasteCount)) {
      await sendEdits(createPasteAndDeletion(batch, position, `${index}`.padEnd(PASTE_LENGTH, " lorem ipsum")));
    }
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "LIMIT_EXCEEDED")) throw error;
  }
}

/** The server is new, but has answered a small query, so that its other threads have loaded. */
async function* measureAnalysis(server: SeededServer, sessionId: string, label: string): AsyncGenerator<Figure> {
  await server.restart();
  const [probe] = await server.ingestProbes(1, PROBE_KEYSTROKE_COUNT);
  await server.api.query(VERIFICATION_QUERY, { id: probe.id });
  const { pid } = server.process;
  const idleMiB = readResidentMiB(pid).current;
  writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK_COMMAND);
  const elapsedMs = await measureElapsedMs(() => server.api.query(VERIFICATION_QUERY, { id: sessionId }));
  const addedMb = MB_PER_MIB * (readResidentMiB(pid).peak - idleMiB);
  yield { work: `Verifying ${label}: added memory`, value: addedMb, unit: "MB", target: { atMost: 500 } };
  yield { work: `Verifying ${label}: time`, value: elapsedMs, unit: "ms" };
}

export async function* measureLargestSession(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largestSessionFraction: fraction } = context.sizes;
  const server = await context.createSeededServer(smallSite);
  const address = { sessionId: "largest", userId: server.userIds[0] };
  const { text, editCount } = await ingestLongDocument(server.api, address, fraction * LIMITS.eventsPerSession);
  await server.api.query(CLOSE_MUTATION, { id: address.sessionId, text });
  yield* measureAnalysis(server, address.sessionId, "a session at the limit on events");
  await fillSession(server.api, address, {
    position: text.length,
    editCount: fraction * LIMITS.editsPerSession - editCount - 2 * MAX_PASTE_COUNT,
    pasteCount: Math.ceil(fraction * MAX_PASTE_COUNT),
  });
  yield* measureAnalysis(server, address.sessionId, "a session at the limits on events, edits and bytes");
  await server.process.stop();
}
