import { UNIDENTIFIED } from "../../engine/keystrokes/layout.js";
import type { Edit } from "../../engine/keystrokes/types.js";
import { InputError } from "../input-error.js";
import { UNKNOWN_KEY_CATEGORY } from "../shared/keys/key-identity.js";
import { findCodeByKeyName } from "../shared/keys/key-names.js";
import type { ImportedKeystroke } from "../shared/sessions/streams.js";
import type { SourceFile } from "../types.js";
import type { LogElement } from "./elements.js";

const PRINTABLE_CHARACTER = /^\P{Cc}$/u;

/** Accumulates a session from log elements. Only events recorded in Microsoft Word have positions and produce edits. */
export class SessionBuilder {
  participant: string | undefined;
  readonly keystrokes: ImportedKeystroke[] = [];
  readonly edits: Edit[] = [];
  readonly focusLosses: number[] = [];
  /** Used as the time of edits, because Word's events have no timestamp. */
  private lastKeyTime = 0;
  private lastTypedCharacter: string | undefined;
  private hasTypedInWindow = false;

  constructor(private readonly source: SourceFile) {}

  addElement(element: LogElement): void {
    switch (element.type) {
      case "entry":
        return this.addEntry(element);
      case "keyboard":
        return this.addKey(element);
      case "focus":
        return this.addFocus(element);
      case "insert":
        return this.addInsertion(element);
      case "replacement":
        return this.addReplacement(element);
      default:
        return this.source.reportSkipped(element.type === "mouse" ? "mouse events" : "other events");
    }
  }

  private addEntry({ fields }: LogElement): void {
    if (fields.get("key")?.trim() === "Participant") this.participant = fields.get("value")?.trim().normalize("NFC");
  }

  private addKey(element: LogElement): void {
    const { fields, heldKeys } = element;
    const code = findCodeByKeyName(fields.get("key")?.trim() ?? "") ?? UNIDENTIFIED;
    const value = code === "Space" ? " " : (fields.get("value") ?? "").normalize("NFC");
    const key = PRINTABLE_CHARACTER.test(value) ? value : undefined;
    if (code === UNIDENTIFIED && key === undefined) this.source.reportSkipped(UNKNOWN_KEY_CATEGORY);
    const press = this.readInteger(element, "startTime");
    this.lastKeyTime = press || this.lastKeyTime;
    this.lastTypedCharacter = code === "Enter" ? "\n" : key;
    this.hasTypedInWindow = true;
    if (press < this.lastKeyTime) this.source.reportSkipped("keys with no time");
    else this.keystrokes.push({ key: { code, key }, press, release: this.readInteger(element, "endTime") });

    if (fields.get("replay")?.trim().toLowerCase() === "true")
      this.addTypedEdit(code, this.readInteger(element, "position"));
    const isPaste = code === "KeyV" && key === undefined && heldKeys.some((heldKey) => heldKey.endsWith("CONTROL"));
    if (isPaste && !fields.has("position")) this.source.reportSkipped("pastes whose text was not logged");
  }

  private addTypedEdit(code: string, caret: number): void {
    if (this.lastTypedCharacter !== undefined) this.addEdit("insertText", caret, 0, this.lastTypedCharacter);
    else if (code === "Delete") this.addEdit("deleteContentForward", caret, 1, "");
    else if (code === "Backspace" && caret > 0) this.addEdit("deleteContentBackward", caret - 1, 1, "");
  }

  /** A window change counts as a focus loss only if a key was typed in the previous window. */
  private addFocus(element: LogElement): void {
    if (this.hasTypedInWindow) this.focusLosses.push(this.readInteger(element, "startTime"));
    this.hasTypedInWindow = false;
  }

  /** The inserted text is in `<before>` if it precedes the caret, as after a paste, and otherwise in `<after>`. */
  private addInsertion(element: LogElement): void {
    const before = readTextField(element, "before");
    const position = Math.max(0, this.readInteger(element, "position") - before.length);
    this.addEdit("insertFromPaste", position, 0, before || readTextField(element, "after"));
  }

  private addReplacement(element: LogElement): void {
    const start = this.readInteger(element, "start");
    const removed = Math.max(0, this.readInteger(element, "end") - start);
    const text = readTextField(element, "newtext");
    if (text === "") this.addEdit("deleteContent", start, removed, text);
    else this.addEdit(text === this.lastTypedCharacter ? "insertText" : "insertFromPaste", start, removed, text);
  }

  private addEdit(inputType: string, position: number, removed: number, text: string): void {
    this.edits.push({ time: this.lastKeyTime, inputType, position, removed, text });
  }

  private readInteger(element: LogElement, field: string): number {
    const text = element.fields.get(field)?.trim() ?? "";
    return /^\d{1,14}$/.test(text)
      ? Number(text)
      : this.throwInputError(element, `<${field}> is missing or not a whole number.`);
  }

  private throwInputError({ line }: LogElement, reason: string): never {
    throw new InputError(this.source.path, line, reason);
  }
}

/** Normalizes line ends to one character, because Word's positions count a paragraph end as one. */
function readTextField({ fields }: LogElement, field: string): string {
  return (fields.get(field) ?? "").replace(/\r\n?/g, "\n");
}
