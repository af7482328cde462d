import { compose } from "../../../src/engine/composition/compose.js";
import { getCodeForKey } from "../../../src/engine/keystrokes/layout.js";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { pressKey, releaseKey, typeKey } from "./key-events.js";

/** Builds one stream: the events and edits that a recorder would send, and the field's resulting text. */
export class StreamBuilder {
  text = "";
  caret = 0;
  time = 0;
  events = [];
  edits = [];

  constructor(initialText = "") {
    this.applyEdit("initialText", initialText);
  }

  pressKey(key, fields = {}) {
    this.time += 150;
    this.events.push(...typeKey({ code: getCodeForKey(key), key, ...fields }, this.time));
    return this;
  }

  applyEdit(inputType, text, removed = 0) {
    this.edits.push({ time: this.time + 1, inputType, position: this.caret, removed, text });
    if (this.caret === this.text.length) this.text += text;
    else this.text = this.text.slice(0, this.caret) + text + this.text.slice(this.caret + removed);
    this.caret += text.length;
    return this;
  }

  type(text) {
    for (const character of text)
      this.pressKey(character === "\n" ? "Enter" : character).applyEdit("insertText", character);
    return this;
  }

  deleteBackward(count) {
    for (let index = 0; index < count && this.caret > 0; index++) {
      this.click(this.caret - 1).pressKey("Backspace");
      this.applyEdit("deleteContentBackward", "", 1);
    }
    return this;
  }

  /** Presses a key with `modifiers`, as in Ctrl+A. It records no edit. */
  pressShortcut(key, ...modifiers) {
    return this.pressKey(key, { modifiers });
  }

  /** Holds a key until it has auto-repeated `repeatCount` times. It records no edit. */
  holdKey(key, repeatCount) {
    const fields = { code: getCodeForKey(key), key };
    this.events.push(pressKey(fields, (this.time += 150)));
    for (let index = 0; index < repeatCount; index++) {
      this.events.push(pressKey({ ...fields, repeat: true }, (this.time += index === 0 ? 500 : 33)));
    }
    this.events.push(releaseKey(fields, (this.time += 10)));
    return this;
  }

  click(position = this.text.length) {
    this.caret = position;
    return this;
  }

  wait(durationMs) {
    this.time += durationMs;
    return this;
  }

  paste(text) {
    return this.wait(500).applyEdit("insertFromPaste", text);
  }

  cut(text) {
    return this.click(this.text.indexOf(text)).applyEdit("deleteByCut", "", text.length);
  }

  /** The content as a client that records no edits would send it. */
  toKeysOnly() {
    return { events: this.events, edits: [] };
  }

  toCodesOnly() {
    return { events: this.events.map(({ type, time, code }) => ({ type, time, code })), edits: [] };
  }
}

/** Each of `contents` is a stream: the content of its only batch, or `{ batches }`. */
function toStreams(contents) {
  return [contents].flat().map(({ events, edits, focusLosses = [], batches }) => ({
    batches: batches ?? [{ number: 0, events, edits, focusLosses }],
  }));
}

export function composeStreams(contents, finalText = null, context = {}) {
  const streams = toStreams(contents);
  return compose(streams, repair(streams), finalText, context);
}

/** The keystrokes in `survivingMask`, each as its character or as its code in brackets. */
export function formatSurvivingKeys(contents, finalText = null) {
  const { survivingMask } = composeStreams(contents, finalText);
  return repair(toStreams(contents))
    .keystrokes.filter((_, index) => survivingMask[index])
    .map(({ character, code }) => character ?? `[${code}]`)
    .join("");
}

/** The text as `[origin, text]` pairs, with adjacent spans of the same origin merged. */
export function groupTextByOrigin({ text, spans }) {
  const merged = [];
  for (const { from, to, origin } of spans) {
    if (merged.at(-1)?.[0] === origin) merged.at(-1)[1] += text.slice(from, to);
    else merged.push([origin, text.slice(from, to)]);
  }
  return merged;
}

export const replaySteps = ({ steps }) =>
  steps.reduce((text, step) => text.slice(0, step.position) + step.text + text.slice(step.position + step.removed), "");
