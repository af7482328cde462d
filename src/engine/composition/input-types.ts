import type { Edit } from "../keystrokes/types.js";
import type { UntypedOrigin } from "./source-table.js";

/** A nonstandard `inputType`: the recorder's first edit in a stream, whose `text` is the field's whole content. */
export const INITIAL_TEXT = "initialText";
/** A nonstandard `inputType`: a change that the page made, with no event from the user. */
export const SCRIPT_CHANGE = "scriptChange";

const LINE_BREAK_INPUT_TYPES = new Set(["insertLineBreak", "insertParagraph"]);
const COMPOSING_INPUT_TYPES = new Set(["insertCompositionText", "insertFromComposition", "deleteCompositionText"]);
/** WebKit can report each step in assembling a Hangul syllable as a replacement. */
const HANGUL_SYLLABLE_PATTERN = /^\p{sc=Hangul}{1,2}$/u;

const ORIGIN_BY_INPUT_TYPE = new Map<string, UntypedOrigin>([
  ["insertFromPaste", "PASTED"],
  ["insertFromPasteAsQuotation", "PASTED"],
  ["insertFromYank", "PASTED"],
  ["insertFromDrop", "DROPPED"],
  ["insertFromDictation", "DICTATED"],
  ["insertReplacementText", "CORRECTED"],
  ["insertTranspose", "CORRECTED"],
]);

/** True for the edits of an input method, which replaces its provisional text as keys are pressed. */
export function isComposing({ inputType, text }: Edit): boolean {
  if (inputType === "insertText") return false;
  return (
    COMPOSING_INPUT_TYPES.has(inputType) ||
    (inputType === "insertReplacementText" && HANGUL_SYLLABLE_PATTERN.test(text))
  );
}

/** True for edits that should have a corresponding keystroke. */
export function isTyping(edit: Edit): boolean {
  return edit.inputType === "insertText" || LINE_BREAK_INPUT_TYPES.has(edit.inputType) || isComposing(edit);
}

/** The origin of an edit's text, unless keystrokes or earlier text account for it. */
export function getDefaultOrigin(inputType: string): UntypedOrigin {
  return ORIGIN_BY_INPUT_TYPE.get(inputType) ?? "UNRECORDED";
}
