import { getOrigin, isKeystrokeIndex, type SourceId, type SourceTable } from "./source-table.js";
import { sliceSourcedText, type SourcedText } from "./sourced-text.js";
import { computeTextChange } from "./text-diff.js";
import { isBlank, isBlankText } from "./text-folding.js";
import type { Step } from "./types.js";

/** A change to the draft, whose sources are not yet resolved. */
export interface Change {
  time: number;
  position: number;
  removed: number;
  inserted: SourcedText;
  /** `inserted.text` with blanks in place of markup, if it may have any. */
  visibleText?: string;
}

/**
 * The changes that turn `before`, which lies at `position`, into `after`. Characters with the same source in both are
 * left in place, so that a reload or an editor's HTML doesn't show earlier text as inserted a second time.
 */
export function diffBySource(
  time: number,
  position: number,
  before: SourcedText,
  after: SourcedText,
  visibleText = after.text,
): Change[] {
  const beforeIndexById = new Map<SourceId, number>();
  for (let index = 0; index < before.text.length; index++) {
    if (!isBlank(before.text.charCodeAt(index))) beforeIndexById.set(before.sourceIds[index], index);
  }
  const changes: Change[] = [];
  let [beforeStart, afterStart] = [0, 0];
  const addChange = (beforeEnd: number, afterEnd: number): void => {
    const [oldText, newText] = [before.text.slice(beforeStart, beforeEnd), after.text.slice(afterStart, afterEnd)];
    if (oldText !== newText) {
      const { position: offset, removed, text } = computeTextChange(oldText, newText);
      const [from, to] = [afterStart + offset, afterStart + offset + text.length];
      const inserted = sliceSourcedText(after, from, to);
      changes.push({ time, position: position + from, removed, inserted, visibleText: visibleText.slice(from, to) });
    }
    [beforeStart, afterStart] = [beforeEnd, afterEnd];
  };
  for (let index = 0; index < after.text.length; index++) {
    if (isBlank(visibleText.charCodeAt(index))) continue;
    const beforeIndex = beforeIndexById.get(after.sourceIds[index]) ?? -1;
    if (beforeIndex >= beforeStart) addChange(beforeIndex, index);
  }
  addChange(before.text.length, after.text.length);
  return changes;
}

/** Splits each change into steps, one for each run of inserted text with the same origin. */
export function buildSteps(
  changes: readonly Change[],
  table: SourceTable,
  isSurviving: (id: SourceId) => boolean,
): Step[] {
  const steps: Step[] = [];
  for (const { time, position, removed, inserted, visibleText = inserted.text } of changes) {
    const { text, sourceIds } = inserted;
    if (!isKeystrokeIndex(sourceIds[0]) && isBlankText(visibleText)) {
      // Blanks have no origin of their own.
      const isEmpty = removed + text.length === 0;
      if (!isEmpty) steps.push({ time, position, removed, text, origin: "TYPED", keystroke: null, survives: true });
      continue;
    }
    for (let from = 0, to = 0; from < text.length; from = to) {
      const source = table.getSource(sourceIds[from]);
      const origin = getOrigin(source);
      let survives = false;
      for (; to < text.length && getOrigin(table.getSource(sourceIds[to])) === origin; to++) {
        survives ||= isSurviving(sourceIds[to]);
      }
      steps.push({
        time,
        position: position + from,
        removed: from === 0 ? removed : 0,
        text: text.slice(from, to),
        origin,
        keystroke: isKeystrokeIndex(source) ? source : null,
        survives,
      });
    }
  }
  return steps;
}
