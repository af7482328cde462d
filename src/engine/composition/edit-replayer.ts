import type { Edit } from "../keystrokes/types.js";
import type { Attributor } from "./attribution.js";
import { EditInferrer, type InferredEdit } from "./edit-inference.js";
import { INITIAL_TEXT, isComposing, isTyping, SCRIPT_CHANGE } from "./input-types.js";
import type { KeystrokeLinks } from "./keystroke-links.js";
import { MAX_INSERTED_LENGTH } from "./parameters.js";
import type { RemovedText } from "./removed-text.js";
import { isKeystrokeIndex, type SourceTable } from "./source-table.js";
import { EMPTY_TEXT, type SourcedText, UNKNOWN_CHARACTER } from "./sourced-text.js";
import { type Change, diffBySource } from "./steps.js";
import type { StreamTimeline } from "./stream-timeline.js";
import { TextBuffer } from "./text-buffer.js";
import { computeTextChange } from "./text-diff.js";
import { TypingAttributor } from "./typing-attribution.js";

/** The parts that all stages of one composition share. */
export interface ReplayContext {
  table: SourceTable;
  links: KeystrokeLinks;
  removedText: RemovedText;
  attributor: Attributor;
}

interface StreamState {
  typingAttributor: TypingAttributor;
  /** Converts the stream's clock to `EditReplayer.time`. */
  timeOffset: number;
  isFirstEdit: boolean;
  /** True until the first edit after an excused gap. */
  isAfterGap: boolean;
}

/** Reconstructs the text by applying each edit, and tracks the source of each character. */
export class EditReplayer {
  readonly draft = new TextBuffer();

  revisionCount = 0;
  /** In ms, on a timeline on which each stream starts where the previous one ends. */
  time = 0;
  private insertedLength = 0;
  private caret = 0;
  private wasRemoving = false;

  /** Each change of the draft is appended to `changes`, unless that is null. */
  constructor(
    private readonly context: ReplayContext,
    private readonly changes: Change[] | null,
  ) {}

  /** True once the edits have inserted more than `MAX_INSERTED_LENGTH`. The remaining edits are ignored. */
  get isTruncated(): boolean {
    return this.insertedLength > MAX_INSERTED_LENGTH;
  }

  replayStream(timeline: StreamTimeline): void {
    const { table, links, removedText, attributor } = this.context;
    const { eventTimes, interruptions } = timeline;
    const typingAttributor = new TypingAttributor(timeline, table, links, removedText);
    const timeOffset = this.time - (eventTimes.at(0) ?? 0);
    const state = { typingAttributor, timeOffset, isFirstEdit: true, isAfterGap: false };
    let interruptionIndex = 0;
    const applyInterruptions = (editIndex: number): void => {
      for (; interruptions[interruptionIndex]?.editIndex <= editIndex; interruptionIndex++) {
        attributor.allowances.beginPart(interruptions[interruptionIndex].gap);
        state.isAfterGap ||= interruptions[interruptionIndex].gap !== null;
      }
    };

    attributor.allowances.beginPart(null);
    if (timeline.hasTypingEdits) {
      const edits = timeline.readEdits();
      for (let edit = edits.next().value, index = 0; edit; index++) {
        const nextEdit = edits.next().value;
        applyInterruptions(index);
        this.replayEdit(edit, nextEdit, state);
        edit = nextEdit;
      }
    } else new EditInferrer(timeline, this.draft, (edit) => this.replayEdit(edit, undefined, state)).inferEdits();
    // Inferred positions can't show how much text is missing, so the gaps of such a stream stay unbounded.
    applyInterruptions(Infinity);
    removedText.flushDeletions();
    this.time = Math.max(this.time, (eventTimes.at(-1) ?? 0) + timeOffset);
  }

  /** Returns false if the edit was ignored. */
  private replayEdit(edit: InferredEdit, nextEdit: Edit | undefined, state: StreamState): boolean {
    if (this.isTruncated) return false;
    const isAtStart = edit.position === 0 && edit.removed === 0;
    const isNewField = isAtStart && (state.isFirstEdit || edit.inputType === INITIAL_TEXT);
    const isInitialText = isNewField && edit.inputType === INITIAL_TEXT;
    const change = isInitialText ? { ...edit, ...computeTextChange(this.readDraftText(), edit.text) } : edit;
    const missingLength = change.position + change.removed - this.draft.length;
    this.insertedLength += change.text.length + Math.max(0, missingLength);
    if (this.isTruncated) return false;

    this.time = Math.max(this.time, edit.time + state.timeOffset);
    if (isInitialText) {
      // An empty field reveals nothing about an earlier stream's gaps.
      this.loadText(change, edit.text !== "" || state.isAfterGap);
    } else {
      if (isNewField) this.loadText({ ...edit, removed: this.draft.length, text: "" }, false);
      else this.countRevision(edit);
      if (missingLength >= 0) this.padDraft(missingLength);
      if (edit.inputType === SCRIPT_CHANGE) this.applyScriptChange(edit);
      else this.applyUserEdit(edit, nextEdit, state.typingAttributor);
    }
    if (isNewField) [this.caret, this.wasRemoving] = [this.draft.length, false];
    state.isFirstEdit = state.isAfterGap = false;
    return true;
  }

  private readDraftText(): string {
    return this.draft.sliceText(0, this.draft.length);
  }

  private countRevision(edit: Edit): void {
    const { position, removed, text } = edit;
    const isRemoving = removed > 0 && !isComposing(edit);
    const hasMoved = position !== this.caret && position + removed !== this.caret;
    if (isRemoving ? hasMoved || !this.wasRemoving : hasMoved && position < this.draft.length) this.revisionCount++;
    this.caret = position + text.length;
    this.wasRemoving = isRemoving;
  }

  /** An edit that lies `length` beyond the end of the draft implies text that no recorded edit inserted. */
  private padDraft(length: number): void {
    const { table, attributor } = this.context;
    const origin = attributor.allowances.addMissingLength(length);
    if (length === 0) return;
    const sourceIds = Array.from({ length }, () => table.createId(origin));
    this.insertText(this.draft.length, 0, { text: UNKNOWN_CHARACTER.repeat(length), sourceIds });
  }

  /** Text that a script removes is retained only if the user typed in it, so that a prefilled hint doesn't count. */
  private applyScriptChange(edit: Edit): void {
    this.loadText(edit, false, ({ sourceIds }) => sourceIds.some(isKeystrokeIndex));
  }

  /** Applies a change that the user did not make. */
  private loadText(edit: Edit, revealsGaps: boolean, isRetained = (_: SourcedText): boolean => true): void {
    const { removedText, attributor } = this.context;
    const { position, removed, text } = edit;
    const replaced = this.draft.remove(position, removed);
    if (isRetained(replaced)) removedText.retainText(replaced);
    else removedText.addDeletion(position, replaced, false);
    removedText.flushDeletions();
    const inserted = attributor.attributeLoadedText(text, revealsGaps);
    this.draft.insert(position, inserted);
    if (this.changes)
      for (const change of diffBySource(this.time, position, replaced, inserted)) this.changes.push(change);
  }

  private applyUserEdit(edit: InferredEdit, nextEdit: Edit | undefined, typingAttributor: TypingAttributor): void {
    const { removedText, attributor } = this.context;
    const { position, removed, text } = edit;
    const replaced = removed > 0 ? this.draft.remove(position, removed) : EMPTY_TEXT;
    const isConverted = typingAttributor.trackEdit(edit, replaced, nextEdit);
    if (removed > 0 && !isConverted) removedText.addDeletion(position, replaced, edit.keystroke !== undefined);
    if (text === "") return this.insertText(position, removed, EMPTY_TEXT);
    removedText.flushDeletions();
    const inserted = isTyping(edit)
      ? typingAttributor.attributeEdit(edit, nextEdit)
      : attributor.attributeInsertion(edit);
    this.insertText(position, removed, inserted);
  }

  private insertText(position: number, removed: number, inserted: SourcedText): void {
    if (inserted.text !== "") this.draft.insert(position, inserted);
    this.changes?.push({ time: this.time, position, removed, inserted });
  }
}
