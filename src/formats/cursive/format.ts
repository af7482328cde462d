import { z } from "zod";
import type { BatchContent, Edit, KeyEvent } from "../../engine/keystrokes/types.js";
import { parseRecord, readJsonRecords } from "../shared/files/json-records.js";
import { createKeyEvent, toSingleStream } from "../shared/sessions/streams.js";
import { scanSessions } from "../shared/sessions/scan-sessions.js";
import type { FileFormat, SessionRow, SourceFile } from "../types.js";

const idSchema = z.union([z.string().trim().normalize().min(1), z.number()]).transform(String);
const numberSchema = z.union([
  z.number(),
  z
    .string()
    .trim()
    .regex(/^\d{1,15}(?:\.\d+)?$/)
    .transform(Number),
]);

/** The years 2001 to 2096. */
const UNIX_SECONDS = { min: 1e9, max: 4e9 };
const RECORD_SCHEMA = z.object({
  personId: idSchema,
  resourceId: idSchema,
  courseId: idSchema.nullish().catch(null),
  event: z.string().transform((name) => name.normalize("NFKC").toLowerCase().replace(/\P{L}/gu, "")),
  unixTimestamp: numberSchema.refine(
    (time) => time < UNIX_SECONDS.min || time > UNIX_SECONDS.max,
    "must be in milliseconds, but is a time in seconds",
  ),
  key: z.union([z.string(), z.number().transform(String)]).nullish(),
  keyCode: numberSchema.pipe(z.int32()).nullish().catch(null),
  /** The caret position after the event. */
  rePosition: numberSchema.pipe(z.int32()).nullish().catch(null),
  pastedContent: z.string().nullish(),
  aiContent: z.string().nullish(),
});
type Entry = z.output<typeof RECORD_SCHEMA> & SessionRow;

const MARKER_FIELDS = ["personId", "resourceId", "event", "unixTimestamp"];
const KEY_EVENT_TYPES = new Map<string, KeyEvent["type"]>([
  ["keydown", "DOWN"],
  ["keyup", "UP"],
]);
/** `aiInsert` is not a browser `inputType`, so text that an AI assistant inserted gets the origin UNRECORDED. */
const INSERTION_INPUT_TYPES = new Map([
  ["paste", "insertFromPaste"],
  ["aiinsert", "aiInsert"],
]);

/** Two records of one paste are written by the same event handler. */
const MAX_DUPLICATE_DELAY_MS = 100;

/**
 * The JSON of Moodle's Cursive plugin and of its Google Docs recorder. Each (`personId`, `resourceId`) pair is a
 * session. The pair is not unique across files: `resourceId` is 0 for every new forum post, and the questions of a quiz
 * attempt share one.
 */
export const CURSIVE_FORMAT: FileFormat = {
  name: "cursive",
  scoreMatch: ({ text }) =>
    /^\s*[[{]/.test(text)
      ? MARKER_FIELDS.filter((field) => text.includes(`"${field}"`)).length / MARKER_FIELDS.length
      : 0,
  async *readSessions(source) {
    for await (const entries of await scanSessions(source, readEntries)) {
      const [{ user, session, courseId }] = entries;
      entries.sort((a, b) => a.unixTimestamp - b.unixTimestamp);
      const streams = toSingleStream(toBatchContent(removeDuplicatePastes(source, entries)));
      const fallbackSession = `${session}-${entries[0].unixTimestamp}`;
      yield { user, session, fallbackSession, course: courseId ?? undefined, streams };
    }
  },
};

async function* readEntries(source: SourceFile): AsyncGenerator<Entry[]> {
  const isWrapped = /^\s*\{/.test(source.prefix.text);
  let recordCount = 0;
  for await (const records of readJsonRecords(source, isWrapped ? "$.data.*" : "$.*")) {
    yield records.flatMap((record) => {
      const entry = parseRecord(source.path, RECORD_SCHEMA, record, `record ${++recordCount}`);
      const skipCategory = getSkipCategory(entry);
      if (skipCategory) source.reportSkipped(skipCategory);
      return skipCategory ? [] : [{ ...entry, user: entry.personId, session: entry.resourceId, line: record.line }];
    });
  }
}

function getSkipCategory({ event, pastedContent, aiContent }: z.output<typeof RECORD_SCHEMA>): string | undefined {
  if (KEY_EVENT_TYPES.has(event)) return undefined;
  if (INSERTION_INPUT_TYPES.has(event))
    return pastedContent || aiContent ? undefined : "pastes whose text was not logged";
  return event.startsWith("mouse") ? "mouse events" : "other events";
}

/**
 * When a student cites the source of a paste, the plugin logs the paste twice. A paste is a duplicate if no keydown
 * separates it from the previous one, and they agree in two of text, caret position and time.
 */
function removeDuplicatePastes(source: SourceFile, entries: readonly Entry[]): Entry[] {
  let previous: Entry | undefined;
  return entries.filter((entry) => {
    if (entry.event === "keydown") previous = undefined;
    if (entry.event !== "paste") return true;
    const agreements = previous && [
      entry.pastedContent?.replace(/\s/g, "") === previous.pastedContent?.replace(/\s/g, ""),
      typeof entry.rePosition === "number" && entry.rePosition === previous.rePosition,
      entry.unixTimestamp - previous.unixTimestamp <= MAX_DUPLICATE_DELAY_MS,
    ];
    const isDuplicate = (agreements?.filter(Boolean).length ?? 0) >= 2;
    if (isDuplicate) source.reportSkipped("second records of a paste");
    else previous = entry;
    return !isDuplicate;
  });
}

function toBatchContent(entries: readonly Entry[]): Partial<BatchContent> {
  const events: KeyEvent[] = [];
  const edits: Edit[] = [];
  // An upper bound of the text's length. An insertion without a caret position uses it to append to the text.
  let maxTextLength = 0;
  for (const entry of entries) {
    const { event, unixTimestamp: time, rePosition: caret } = entry;
    const type = KEY_EVENT_TYPES.get(event);
    if (type) events.push(createKeyEvent(type, time, { key: entry.key ?? undefined, keyCode: getKeyCode(entry) }));
    if (type === "DOWN") maxTextLength++;
    const inputType = INSERTION_INPUT_TYPES.get(event);
    if (!inputType) continue;
    const text = entry.pastedContent || entry.aiContent || "";
    edits.push({
      time,
      inputType,
      position: caret ? Math.max(0, caret - text.length) : maxTextLength,
      text,
      removed: 0,
    });
    maxTextLength += text.length;
  }
  return { events, edits };
}

/**
 * For touch keyboards, Cursive synthesizes events whose `keyCode` is the character code, so `a` (97) would be read as
 * Numpad1. Returns undefined for those.
 */
function getKeyCode({ key, keyCode }: Entry): number | undefined {
  const isSynthetic = key?.length === 1 && key.charCodeAt(0) === keyCode && !/[A-Z0-9 ]/.test(key);
  return isSynthetic ? undefined : (keyCode ?? undefined);
}
