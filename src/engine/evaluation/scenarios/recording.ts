/** The inverse of `repair`: from keystrokes to the key events and edits that a browser would have recorded. */
import { INITIAL_TEXT } from "../../composition/input-types.js";
import { findUsKey } from "../../keystrokes/layout.js";
import type { BatchContent, Edit, KeyEvent, Keystroke, Modifier, Stream } from "../../keystrokes/types.js";
import type { InputPath } from "../../simulation/input-paths.js";
import type { SessionInput } from "../../verify-session.js";
import type { RecordedDocument, Upload } from "./types.js";

export interface EditingKeystroke extends Keystroke {
  /** For a Backspace: the length of the end of the text that was selected with the mouse, and that it deletes. */
  selectionLength?: number;
}

const EMPTY_DOCUMENT: RecordedDocument = { contents: [], finalText: "" };

/** Adds to `document` a stream in which `keystrokes`, which must share a clock, are typed at the end of its text. */
export function recordStream(keystrokes: readonly EditingKeystroke[], document = EMPTY_DOCUMENT): RecordedDocument {
  const characters = document.finalText.split("");
  const startTime = keystrokes[0]?.press ?? 0;
  const edits: Edit[] = [
    { time: startTime, inputType: INITIAL_TEXT, position: 0, removed: 0, text: document.finalText },
  ];
  for (const { code, character, press: time, selectionLength = 1 } of keystrokes) {
    if (character !== null) {
      const inputType = character === "\n" ? "insertLineBreak" : "insertText";
      edits.push({ time, inputType, position: characters.length, removed: 0, text: character });
      characters.push(...character.split(""));
    } else if (code === "Backspace" && characters.length > 0) {
      const removed = characters.splice(-selectionLength).length;
      edits.push({ time, inputType: "deleteContentBackward", position: characters.length, removed, text: "" });
    }
  }
  const events = sortByTime(keystrokes.flatMap(toKeyEvents));
  return { contents: [...document.contents, { events, edits, focusLosses: [] }], finalText: characters.join("") };
}

function toKeyEvents({ code, character, press, release, hasZeroHold }: Keystroke): KeyEvent[] {
  const layoutKey = findUsKey(code);
  const key = character === "\n" ? "Enter" : (character ?? layoutKey?.plain ?? code);
  // Explicit modifiers keep a splice from changing a character, if it separates a key from its Shift.
  const modifiers: Modifier[] = key === layoutKey?.shifted && key !== layoutKey.plain ? ["SHIFT"] : [];
  const keyCode = layoutKey?.keyCode ?? 0;
  const down: KeyEvent = { type: "DOWN", time: press, code, key, keyCode, repeat: false, modifiers };
  return release === null && !hasZeroHold ? [down] : [down, { ...down, type: "UP", time: release ?? press }];
}

function sortByTime(events: KeyEvent[]): KeyEvent[] {
  return events.sort((first, second) => first.time - second.time);
}

/** `recordStream`, with the typing passed through `path`. */
export function recordThroughPath(
  keystrokes: readonly Keystroke[],
  path: InputPath,
  document = EMPTY_DOCUMENT,
): RecordedDocument {
  const content = path.transform(recordStream(keystrokes, document).contents[document.contents.length]);
  const characters: string[] = [];
  for (const { position, removed, text } of content.edits) characters.splice(position, removed, ...text.split(""));
  return { contents: [...document.contents, content], finalText: characters.join("") };
}

/** Joins consecutive streams that share a clock into one. */
export function mergeStreams({ contents, finalText }: RecordedDocument): RecordedDocument {
  const events = sortByTime(contents.flatMap((content) => content.events));
  const edits = contents
    .flatMap((content) => content.edits)
    .filter(({ inputType }, index) => index === 0 || inputType !== INITIAL_TEXT);
  return { contents: [{ events, edits, focusLosses: [] }], finalText };
}

export function toStream(content: BatchContent): Stream {
  return { batches: [{ number: 0, ...content }] };
}

/** The session that the server has of `document`, from a client that sends `upload`. */
export function toSessionInput({ contents, finalText }: RecordedDocument, upload: Upload): SessionInput {
  return {
    streams: contents.map((content) => toStream(upload === "edits and text" ? content : { ...content, edits: [] })),
    finalText: upload === "keys alone" ? null : finalText,
  };
}
