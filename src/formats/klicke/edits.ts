import type { Edit } from "../../engine/keystrokes/types.js";

/** The change to the text that one row records. */
export interface TextChange {
  time: number;
  activity: string;
  /** The TextChange column. */
  text: string;
  /** The caret position after the change. */
  caret: number;
  /** The character that the row's key produces, if any. */
  character: string | undefined;
}

const MOVE_ACTIVITY = /^move from \[(\d+), *(\d+)\] to \[(\d+), *\d+\]$/;
const REPLACEMENT_SEPARATOR = " => ";

/** Matches one or two words: a spell checker replaces a word or splits it in two. */
const SPELLING_CORRECTION = /^\S{1,30}(?: \S{1,30})?$/;

/** Returns undefined if `change.activity` is unknown or `change.text` is invalid for it. */
export function toEdits(change: TextChange): Edit[] | undefined {
  const { time, caret, character } = change;
  const activity = change.activity.trim().toLowerCase();
  const text = change.text.replaceAll("\\n", "\n");
  const createInsertion = (inputType: string, inserted: string, removed = 0): Edit[] => [
    { time, inputType, position: Math.max(0, caret - inserted.length), text: inserted, removed },
  ];

  if (activity === "nonproduction") return [];
  // `text` is empty for a typed space if a program has trimmed the cells.
  if (activity === "input") return createInsertion("insertText", text || (character ?? ""));
  if (activity === "paste") return createInsertion("insertFromPaste", text);
  if (activity === "remove/cut") {
    return [{ time, inputType: "deleteContentBackward", position: caret, text: "", removed: text.length || 1 }];
  }
  if (activity === "replace" && text.includes(REPLACEMENT_SEPARATOR)) {
    const removed = text.indexOf(REPLACEMENT_SEPARATOR);
    const inserted = text.slice(removed + REPLACEMENT_SEPARATOR.length);
    return createInsertion(classifyReplacement(inserted, character), inserted, removed);
  }
  return toMoveEdits(time, activity, text);
}

function classifyReplacement(inserted: string, character: string | undefined): string {
  if (inserted === character) return "insertText";
  return character === undefined && SPELLING_CORRECTION.test(inserted) ? "insertReplacementText" : "insertFromPaste";
}

function toMoveEdits(time: number, activity: string, text: string): Edit[] | undefined {
  const [sourceStart, sourceEnd, targetStart] = MOVE_ACTIVITY.exec(activity)?.slice(1).map(Number) ?? [];
  if (!(sourceEnd >= sourceStart)) return undefined;
  return [
    { time, inputType: "deleteByDrag", position: sourceStart, text: "", removed: sourceEnd - sourceStart },
    { time, inputType: "insertFromDrop", position: targetStart, text, removed: 0 },
  ];
}
