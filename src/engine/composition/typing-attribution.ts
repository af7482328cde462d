import type { Edit } from "../keystrokes/types.js";
import type { InferredEdit } from "./edit-inference.js";
import { isComposing, isTyping } from "./input-types.js";
import { KeyMatcher } from "./key-matcher.js";
import type { KeystrokeLinks } from "./keystroke-links.js";
import { CJK_WEIGHT, MAX_COMPOSED_LENGTH, MAX_KEYS_PER_CHARACTER, MAX_REWRITE_DELAY_MS } from "./parameters.js";
import type { RemovedText } from "./removed-text.js";
import { isKeystrokeIndex, type SourceId, type SourceTable } from "./source-table.js";
import { EMPTY_TEXT, foldSourcedText, type SourcedText } from "./sourced-text.js";
import type { IndexedKeystroke, StreamTimeline } from "./stream-timeline.js";
import { foldCodeUnit, foldText, isBlank } from "./text-folding.js";

/** By UTF-16 code unit of an edit's text. */
type Matches = (SourceId | undefined)[];

const CJK_PATTERN = /[\u1100-\u11ff\u2e80-\ud7af\uf900-\ufaff]/;

/** Finds the sources of the typing edits of one stream, following the state of its input method. */
export class TypingAttributor {
  private keyMatcher: KeyMatcher | undefined;
  /** The range that the latest typing edits inserted, in which an input method may replace text. */
  private provisional = { from: 0, to: 0 };
  /** The provisional text that the current edit converts. */
  private converted = EMPTY_TEXT;
  private deletionTime = -Infinity;

  constructor(
    private readonly timeline: StreamTimeline,
    private readonly table: SourceTable,
    private readonly links: KeystrokeLinks,
    private readonly removedText: RemovedText,
  ) {}

  /**
   * Must see every edit, before `attributeEdit`. Returns true if `replaced` is not deleted but converted, as `nihao` is
   * to `你好`. Safari converts in two edits: `deleteCompositionText`, then `insertFromComposition`.
   */
  trackEdit(edit: Edit, replaced: SourcedText, nextEdit: Edit | undefined): boolean {
    const { position, removed, text, inputType } = edit;
    const { provisional } = this;
    const isContinued = isComposing(edit) && position >= provisional.from && position + removed <= provisional.to;
    if (isContinued) provisional.to += text.length - removed;
    else [provisional.from, provisional.to] = [position, position + (isTyping(edit) ? text.length : 0)];

    const isCommitPending = inputType === "deleteCompositionText" && nextEdit?.inputType === "insertFromComposition";
    const result = text === "" && isCommitPending ? nextEdit.text : text;
    if (isContinued && removed > 0 && removed <= MAX_KEYS_PER_CHARACTER * result.length) {
      this.converted = replaced;
      return true;
    }
    if (removed > 0) this.deletionTime = edit.time;
    return false;
  }

  attributeEdit(edit: InferredEdit, nextEdit: Edit | undefined): SourcedText {
    const { text } = edit;
    const keystrokes = edit.keystroke ? [edit.keystroke] : this.matchKeystrokes(edit, nextEdit);
    let matches: Matches = keystrokes.map((keystroke) => keystroke?.index);
    let isComposed = isComposing(edit) || this.isInsertedByInputMethod(edit, matches);
    const { converted } = this;
    this.converted = EMPTY_TEXT;
    if (converted.text !== "") matches = this.assignConvertedKeys(text, matches, converted, nextEdit);
    else if (edit.time - this.deletionTime <= MAX_REWRITE_DELAY_MS && edit.keystroke !== null) {
      isComposed = this.recoverRewrittenText(text, keystrokes, matches) || isComposed;
    }

    const sourceIds: SourceId[] = [];
    const origin = isComposed && this.isWithinComposedLimit(text, matches, converted) ? "COMPOSED" : "UNRECORDED";
    for (let index = 0; index < text.length; index++) {
      const [match, isBlankUnit] = [matches[index], isBlank(text.charCodeAt(index))];
      if (isBlankUnit && isKeystrokeIndex(match)) this.links.markBlank(match);
      sourceIds.push(match ?? (isBlankUnit ? sourceIds.at(-1) : undefined) ?? this.table.createId(origin));
    }
    return { text, sourceIds };
  }

  private matchKeystrokes(edit: InferredEdit, nextEdit: Edit | undefined): (IndexedKeystroke | undefined)[] {
    if (edit.keystroke === null) return [];
    this.keyMatcher ??= new KeyMatcher(this.timeline);
    return this.keyMatcher.matchEdit(edit, nextEdit);
  }

  /**
   * Touch keyboards, and input methods that show no provisional text, insert a whole word with `insertText`. Some also
   * lose a keydown now and then.
   */
  private isInsertedByInputMethod({ text, time }: Edit, matches: Matches): boolean {
    const hasKeystroke = matches.some(isKeystrokeIndex);
    if (!this.keyMatcher || (hasKeystroke && text.length === 1)) return false;
    if (hasKeystroke) return CJK_PATTERN.test(text) || this.keyMatcher.isInputMethodActive(time);
    return (text.length === 1 || CJK_PATTERN.test(text)) && this.keyMatcher.tryExcuseMissingKey(time);
  }

  /** Divides the keystrokes of `converted` and of the edit itself evenly among the visible characters of `text`. */
  private assignConvertedKeys(text: string, matches: Matches, converted: SourcedText, nextEdit?: Edit): Matches {
    const keystrokeIndices = [...new Set([...converted.sourceIds, ...matches].filter(isKeystrokeIndex))];
    keystrokeIndices.sort((first, second) => first - second);
    const groupCount = Math.min(foldText(text).length, keystrokeIndices.length);
    const getGroupStart = (group: number): number => Math.floor((group * keystrokeIndices.length) / groupCount);
    const distributed: Matches = [];
    let group = 0;
    let groupKeys: number[] = [];
    for (let index = 0; index < text.length && group < groupCount; index++) {
      if (isBlank(text.charCodeAt(index))) continue;
      groupKeys = keystrokeIndices.slice(getGroupStart(group), getGroupStart(++group));
      distributed[index] = groupKeys[0];
      for (const keystrokeIndex of groupKeys.slice(1)) this.links.linkConvertedKey(keystrokeIndex, groupKeys[0]);
    }
    // A key such as a comma commits the composition, and then types its own character in the next edit.
    const isCommitKeySpare = groupKeys.length > 1 && matches.includes(groupKeys.at(-1));
    if (isCommitKeySpare && nextEdit && !isComposing(nextEdit)) this.keyMatcher?.releaseKeystroke();
    return distributed;
  }

  /**
   * Unikey adds an accent by deleting the end of a word and inserting it again, with injected keystrokes or none. Those
   * letters keep the keystrokes that the user typed. Returns true if any did.
   */
  private recoverRewrittenText(
    text: string,
    keystrokes: readonly (IndexedKeystroke | undefined)[],
    matches: Matches,
  ): boolean {
    let isRewritten = false;
    for (let index = 0; index < text.length; index++) {
      const keystroke = keystrokes[index]?.keystroke;
      if (keystroke && !keystroke.isInjected) continue;
      const originalId = this.removedText.consumeFromCorrection(foldCodeUnit(text.charCodeAt(index)));
      matches[index] = originalId ?? matches[index];
      isRewritten ||= originalId !== undefined;
    }
    return isRewritten;
  }

  /** Characters that convert earlier COMPOSED ones are not new, so a long composition can be committed at once. */
  private isWithinComposedLimit(text: string, matches: Matches, converted: SourcedText): boolean {
    const { sourceIds } = foldSourcedText(converted);
    let carriedCount = sourceIds.filter((id) => this.table.getSource(id) === "COMPOSED").length;
    let length = 0;
    for (let index = 0; index < text.length; index++) {
      if (matches[index] !== undefined || isBlank(text.charCodeAt(index)) || carriedCount-- > 0) continue;
      length += CJK_PATTERN.test(text[index]) ? CJK_WEIGHT : 1;
    }
    return length <= MAX_COMPOSED_LENGTH;
  }
}
