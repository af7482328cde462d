import type { Edit } from "../../../engine/keystrokes/types.js";
import type { BatchReaders, BatchWriters } from "./types.js";

/*
 * By default an edit has the previous edit's `inputType`, starts where that edit ended, and removes nothing. Each flag
 * marks a field that differs from its default, and is therefore written.
 */
const HAS_INPUT_TYPE = 1;
const HAS_POSITION = 2;
const HAS_REMOVED = 4;

export function writeEdits({ numbers, strings, times }: BatchWriters, edits: readonly Edit[]): void {
  let previous: Edit | undefined;
  numbers.uint32(edits.length);
  for (const edit of edits) {
    let flags = 0;
    if (edit.inputType !== previous?.inputType) flags |= HAS_INPUT_TYPE;
    if (edit.position !== getCaretPositionAfter(previous)) flags |= HAS_POSITION;
    if (edit.removed !== 0) flags |= HAS_REMOVED;
    numbers.uint32(flags);
    times.write(edit.time);
    if (flags & HAS_INPUT_TYPE) strings.write(edit.inputType);
    if (flags & HAS_POSITION) numbers.int32(edit.position);
    strings.write(edit.text);
    if (flags & HAS_REMOVED) numbers.int32(edit.removed);
    previous = edit;
  }
}

export function readEdits({ numbers, strings, times }: BatchReaders): Edit[] {
  const edits: Edit[] = [];
  for (let remainingCount = numbers.uint32(); remainingCount > 0; remainingCount--) {
    const previous = edits.at(-1);
    const flags = numbers.uint32();
    edits.push({
      time: times.read(),
      inputType: previous && !(flags & HAS_INPUT_TYPE) ? previous.inputType : strings.read(),
      position: flags & HAS_POSITION ? numbers.int32() : getCaretPositionAfter(previous),
      text: strings.read(),
      removed: flags & HAS_REMOVED ? numbers.int32() : 0,
    });
  }
  return edits;
}

function getCaretPositionAfter(edit: Edit | undefined): number {
  return edit ? edit.position + edit.text.length : 0;
}
