// Converts a session to export records and back.
import type { Batch, Edit, KeyEvent } from "../../engine/keystrokes/types.js";
import { createKeyEvent } from "../shared/sessions/streams.js";
import type { ImportedSession, ImportedStream } from "../types.js";
import type { EventRecord, WrittenRecord } from "./records.js";

export interface ExportedSession extends ImportedSession {
  streams: (ImportedStream & { id: string })[];
}

type BatchAddress = { session: string; user: string; course?: string; stream: string; batch: number };

export function toRecords({
  session,
  user,
  course,
  phraseId,
  finalText,
  templateText,
  wasRecordingUnavailable,
  isOpen,
  streams,
}: ExportedSession): WrittenRecord[] {
  const records = streams.flatMap(({ id: stream, device, batches }): WrittenRecord[] => [
    { session, user, course, stream, type: "STREAM", device },
    ...batches.flatMap((batch) => toBatchRecords({ session, user, course, stream, batch: batch.number }, batch)),
  ]);
  if (templateText !== undefined) records.push({ session, user, course, type: "TEMPLATE", text: templateText });
  if (wasRecordingUnavailable) records.push({ session, user, course, type: "RECORDING_UNAVAILABLE" });
  const details = { phrase: phraseId, text: finalText, closed: !isOpen, rows: records.length + 1 };
  return [{ session, user, course, type: "SESSION", ...details }, ...records];
}

function toBatchRecords(address: BatchAddress, { events, edits, focusLosses }: Batch): WrittenRecord[] {
  const { session, user, course, stream, batch } = address;
  const encodeTime = (time: number): number | "-0" => (Object.is(time, -0) ? "-0" : time);
  const records: WrittenRecord[] = [
    // The fields are listed explicitly: spreading two objects into each of millions of rows takes half of the export
    // time.
    ...events.map(({ type, time, code, key, keyCode, repeat, modifiers }) => {
      return {
        session,
        user,
        course,
        stream,
        batch,
        type,
        time: encodeTime(time),
        code,
        key,
        keyCode,
        repeat,
        modifiers,
      };
    }),
    ...edits.map((edit) => ({ ...address, type: "EDIT" as const, ...edit, time: encodeTime(edit.time) })),
    ...focusLosses.map((time) => ({ ...address, type: "FOCUS_LOSS" as const, time: encodeTime(time) })),
  ];
  return records.length > 0 ? records : [{ ...address, type: "EMPTY_BATCH" }];
}

interface MutableBatch extends Batch {
  events: KeyEvent[];
  edits: Edit[];
  focusLosses: number[];
}

interface MutableStream {
  device?: ImportedStream["device"];
  batches: Map<number, MutableBatch>;
}

/** `records` must be all the records of one session. */
export function toImportedSession(records: readonly EventRecord[]): ImportedSession {
  const [{ user, session }] = records;
  const imported: ImportedSession = { user, session, id: session, streams: [] };
  const streams = new Map<string, MutableStream>();
  for (const record of records) {
    if (record.type === "SESSION") {
      const { course, phrase, text, closed } = record;
      Object.assign(imported, { course, phraseId: phrase, finalText: text, isOpen: !closed });
    } else if (record.type === "TEMPLATE") {
      imported.templateText = record.text;
    } else if (record.type === "RECORDING_UNAVAILABLE") {
      imported.wasRecordingUnavailable = true;
    } else {
      const stream: MutableStream = streams.get(record.stream) ?? { batches: new Map() };
      streams.set(record.stream, stream);
      if (record.type === "STREAM") stream.device = record.device;
      else addToBatch(stream.batches, record);
    }
  }
  for (const [id, { device, batches }] of streams) {
    imported.streams.push({ id, device, batches: [...batches.values()].sort((a, b) => a.number - b.number) });
  }
  return imported;
}

function addToBatch(batches: Map<number, MutableBatch>, record: Extract<EventRecord, { batch: number }>): void {
  const batch = batches.get(record.batch) ?? { number: record.batch, events: [], edits: [], focusLosses: [] };
  batches.set(record.batch, batch);
  if (record.type === "FOCUS_LOSS") batch.focusLosses.push(record.time);
  else if (record.type === "EDIT") {
    const { time, inputType, position, text, removed } = record;
    batch.edits.push({ time, inputType, position, text, removed });
  } else if (record.type !== "EMPTY_BATCH")
    batch.events.push(createKeyEvent(record.type, record.time, record, record.repeat));
}
