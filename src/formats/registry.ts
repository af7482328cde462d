import { AALTO_FORMAT } from "./aalto/format.js";
import { CMU_FORMAT } from "./cmu/format.js";
import { CURSIVE_FORMAT } from "./cursive/format.js";
import { EVENT_TABLE_FORMAT } from "./event-table/format.js";
import { EVENT_EXPORT_FORMAT } from "./event-export/format.js";
import { INPUTLOG_FORMAT } from "./inputlog/format.js";
import { KEYSTROKE_TABLE_FORMAT } from "./keystroke-table/format.js";
import { KLICKE_FORMAT } from "./klicke/format.js";
import type { FilePrefix } from "./shared/files/file-prefix.js";
import type { FileFormat, TableOptions } from "./types.js";

/** Specific formats precede general ones, because an event export also matches the event table format. */
export const FORMATS: readonly FileFormat[] = [
  EVENT_EXPORT_FORMAT,
  INPUTLOG_FORMAT,
  CURSIVE_FORMAT,
  AALTO_FORMAT,
  KLICKE_FORMAT,
  CMU_FORMAT,
  KEYSTROKE_TABLE_FORMAT,
  EVENT_TABLE_FORMAT,
];

/** A partial match above this score selects the format, whose reader then reports what is missing. */
const MIN_MATCH_SCORE = 0.5;

export function detectFormat(prefix: FilePrefix, tableOptions: TableOptions): FileFormat | undefined {
  let best: { format?: FileFormat; score: number } = { score: MIN_MATCH_SCORE };
  for (const format of FORMATS) {
    const score = format.scoreMatch(prefix, tableOptions);
    if (score === 1) return format;
    if (score > best.score) best = { format, score };
  }
  return best.format;
}
