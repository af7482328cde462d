import { EVENT_COLUMNS } from "../../formats/event-export/records.js";
import { toRecords } from "../../formats/event-export/sessions.js";
import { hasDamagedBatch, loadStreams, type StoredStream } from "../../store/repositories/batches.js";
import type { SessionRecord } from "../../store/records.js";
import { loadFinalTexts } from "../../store/repositories/final-texts.js";
import { loadEarlierVersionStates } from "../../store/repositories/versions.js";
import type { App } from "../app.js";
import type { ExportTable, SkipReason } from "./export-sessions.js";

export async function loadExportableStreams({ db }: App, session: SessionRecord): Promise<StoredStream[] | SkipReason> {
  if (session.storagePolicy !== "EVENTS") return "sessions whose events are not kept";
  const [streams] = await loadStreams(db, [session]);
  if (hasDamagedBatch(streams)) return "sessions with damaged events";
  return streams.length > 0 ? streams : "sessions with no events";
}

/** Everything that was ingested, in a format that `keywitness import` reads. */
export const EVENTS_TABLE: ExportTable = {
  name: "events",
  columns: Object.keys(EVENT_COLUMNS),
  async loadRows(app, session) {
    const streams = await loadExportableStreams(app, session);
    if (typeof streams === "string") return streams;
    const [text] = await loadFinalTexts(app.db, [session]);
    const [earlierVersions] = await loadEarlierVersionStates(app.db, [session]);
    return toRecords({
      ...session.externalIds,
      phraseId: session.phraseId ?? undefined,
      finalText: text?.finalText,
      templateText: text?.templateText ?? undefined,
      wasRecordingUnavailable: [session, ...earlierVersions].some((version) => version.wasRecordingUnavailable),
      isOpen: session.closedAt === null,
      streams: streams.map(({ externalId, device, batches }) => ({
        id: externalId,
        device: device ?? undefined,
        batches,
      })),
    });
  },
};
