import type { Edit, Keystroke } from "../keystrokes/types.js";
import { isInputMethodKey } from "./key-matcher.js";
import { UNKNOWN_CHARACTER } from "./sourced-text.js";
import type { IndexedKeystroke, StreamTimeline } from "./stream-timeline.js";
import type { TextBuffer } from "./text-buffer.js";

export interface InferredEdit extends Edit {
  /** The keystroke that typed `text`, or null if none did. Absent in a recorded edit. */
  keystroke?: IndexedKeystroke | null;
}

/** A keystroke has its `code` and not its letter, which depends on the layout: QWERTY, AZERTY or QWERTZ. */
const SHORTCUT_BY_CODE = new Map([
  ["KeyA", "SELECT_ALL"],
  ["KeyQ", "SELECT_ALL"],
  ["KeyC", "COPY"],
  ["KeyX", "CUT"],
  ["KeyV", "PASTE"],
  ["KeyZ", "UNDO"],
  ["KeyW", "UNDO"],
  ["KeyY", "UNDO"],
]);

/** Undo is taken to restore a deleted selection if it comes within this many edits of the deletion. */
const MAX_UNDONE_EDIT_COUNT = 10;
/** A selection that no key follows within this time is taken to have been cleared by a click. */
const SELECTION_TIMEOUT_MS = 5000;
const MAX_WORD_LENGTH = 64;
const NEXT_WORD_PATTERN = /^\s*(?:[\p{L}\p{M}\p{N}'’]+|[^\s\p{L}\p{M}\p{N}]*)/u;
const NAVIGATION_CODE_PATTERN = /^(Arrow|Page|Home|End)/;

/**
 * Infers a stream's edits from its keystrokes, and merges in its recorded edits by time. Clicks are not recorded, so
 * positions may be wrong, which matching against the final text tolerates.
 */
export class EditInferrer {
  /** The stream may have been typed in another field, so its keys can't reach the text before this position. */
  private start: number;
  private caret: number;
  /** The other end of the selection. It equals `caret` if nothing is selected. */
  private anchor: number;
  private isSelectionCopied = false;
  /** The latest selection that was deleted, while a paste or an undo may restore it. */
  private deletedSelection: { position: number; text: string; isCopied: boolean; editCount: number } | undefined;
  private editCount = 0;
  private time = 0;
  private isStopped = false;

  /** `applyEdit` must apply each edit to `draft`, or return false to stop. */
  constructor(
    private readonly timeline: StreamTimeline,
    private readonly draft: TextBuffer,
    private readonly applyEdit: (edit: InferredEdit) => boolean,
  ) {
    this.start = this.caret = this.anchor = draft.length;
  }

  inferEdits(): void {
    const edits = [...this.timeline.readEdits()];
    let editIndex = 0;
    for (const indexed of this.timeline.readKeystrokes()) {
      if (indexed.keystroke.press - this.time > SELECTION_TIMEOUT_MS) this.moveCaret(this.caret, false);
      this.time = indexed.keystroke.press;
      while (editIndex < edits.length && edits[editIndex].time < this.time) this.addRecordedEdit(edits[editIndex++]);
      if (this.isStopped) return;
      this.handleKeystroke(indexed);
    }
    for (const edit of edits.slice(editIndex)) this.addRecordedEdit(edit);
  }

  private handleKeystroke(indexed: IndexedKeystroke): void {
    const { keystroke } = indexed;
    const { code, character, modifiers = [], repeatCount = 0 } = keystroke;
    const text = character ?? (isInputMethodKey(keystroke) ? UNKNOWN_CHARACTER : null);
    if (text !== null) {
      // After a copy, the user has almost always clicked elsewhere before typing.
      if (this.isSelectionCopied) this.moveCaret(this.caret, false);
      this.replaceSelection("insertText", text, indexed);
      if (repeatCount > 0) this.replaceSelection("insertText", text.repeat(repeatCount), null);
    } else if (code === "Backspace" || code === "Delete") this.deleteText(keystroke);
    else if (NAVIGATION_CODE_PATTERN.test(code)) this.navigate(keystroke);
    else if (modifiers.includes("CONTROL") || modifiers.includes("META")) this.runShortcut(code);
  }

  private deleteText(keystroke: Keystroke): void {
    const { code, repeatCount = 0 } = keystroke;
    const isBackward = code === "Backspace";
    const inputType = isBackward ? "deleteContentBackward" : "deleteContentForward";
    const hasSelection = this.anchor !== this.caret;
    if (hasSelection) this.replaceSelection(inputType, "", null);
    const target = this.findTarget(keystroke, isBackward, repeatCount + (hasSelection ? 0 : 1));
    const [position, removed] = [Math.min(target, this.caret), Math.abs(target - this.caret)];
    if (removed > 0) this.addEdit({ time: this.time, inputType, position, removed, text: "", keystroke: null });
  }

  private navigate(keystroke: Keystroke): void {
    const { code, modifiers = [], repeatCount = 0 } = keystroke;
    const isSelecting = modifiers.includes("SHIFT");
    const isBackward = /Left|Up|Home/.test(code);
    const isHorizontal = /Left|Right/.test(code);
    if (isHorizontal && (isSelecting || this.anchor === this.caret)) {
      this.moveCaret(this.findTarget(keystroke, isBackward, repeatCount + 1), isSelecting);
    } else if (isHorizontal) this.moveCaret((isBackward ? Math.min : Math.max)(this.anchor, this.caret), false);
    else if (isSelecting && modifiers.includes(/Home|End/.test(code) ? "CONTROL" : "META")) {
      this.moveCaret(isBackward ? this.start : this.draft.length, true);
    }
    // The target of the other keys depends on line wrapping. Assume the end, where new text splits no existing passage.
    else this.moveCaret(this.draft.length, false);
  }

  private runShortcut(code: string): void {
    const shortcut = SHORTCUT_BY_CODE.get(code);
    if (shortcut === "SELECT_ALL") {
      this.moveCaret(this.start, false);
      this.moveCaret(this.draft.length, true);
    }
    if (shortcut === "COPY" || shortcut === "CUT") this.isSelectionCopied = true;
    if (shortcut === "CUT") this.replaceSelection("deleteByCut", "", null);
    const deleted = this.deletedSelection;
    // If the client records pastes, the edit that follows has the pasted text.
    if (shortcut === "PASTE" && deleted?.isCopied && this.timeline.editCount === 0) {
      this.replaceSelection("insertFromPaste", deleted.text, null);
      this.deletedSelection = undefined;
    } else if (shortcut === "PASTE" && !this.isSelectionCopied) this.replaceSelection("insertFromPaste", "", null);
    if (shortcut === "UNDO" && deleted && this.editCount - deleted.editCount <= MAX_UNDONE_EDIT_COUNT) {
      this.moveCaret(Math.min(deleted.position, this.draft.length), false);
      this.replaceSelection("historyUndo", deleted.text, null);
      this.deletedSelection = undefined;
    }
  }

  /** The position `count` characters from the caret, or `count` words if `modifiers` say so. */
  private findTarget({ modifiers = [] }: Keystroke, isBackward: boolean, count: number): number {
    const isByWord = modifiers.some((modifier) => modifier === "CONTROL" || modifier === "ALT" || modifier === "META");
    const clampPosition = (position: number): number => Math.max(this.start, Math.min(position, this.draft.length));
    if (!isByWord) return clampPosition(this.caret + (isBackward ? -count : count));
    let position = this.caret;
    for (let step = 0; step < count; step++) {
      const text = isBackward
        ? [...this.draft.sliceText(clampPosition(position - MAX_WORD_LENGTH), position)].reverse().join("")
        : this.draft.sliceText(position, clampPosition(position + MAX_WORD_LENGTH));
      position += (isBackward ? -1 : 1) * (NEXT_WORD_PATTERN.exec(text)?.[0].length ?? 0);
    }
    return position;
  }

  private moveCaret(position: number, isSelecting: boolean): void {
    this.caret = position;
    if (!isSelecting) this.anchor = position;
    this.isSelectionCopied = false;
  }

  private replaceSelection(inputType: string, text: string, keystroke: IndexedKeystroke | null): void {
    const position = Math.min(this.anchor, this.caret);
    const removed = Math.abs(this.anchor - this.caret);
    if (removed > 0) {
      const selection = { position, text: this.draft.sliceText(position, position + removed) };
      this.deletedSelection = { ...selection, isCopied: this.isSelectionCopied, editCount: this.editCount };
    }
    if (removed + text.length > 0) this.addEdit({ time: this.time, inputType, position, removed, text, keystroke });
  }

  private addRecordedEdit(edit: Edit): void {
    const position = Math.min(edit.position, this.draft.length);
    this.start = Math.min(this.start, position);
    this.addEdit({ ...edit, position, removed: Math.min(edit.removed, this.draft.length - position) });
  }

  private addEdit(edit: InferredEdit): void {
    this.isStopped ||= !this.applyEdit(edit);
    this.editCount++;
    this.moveCaret(Math.min(edit.position + edit.text.length, this.draft.length), false);
  }
}
