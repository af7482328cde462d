import { computeTextChange } from "../../src/engine/composition/text-diff.js";
import { type BatchContent, createEmptyContent, packKeyEvent, roundTime } from "./batch.js";
import { type Field, isControl, isPassword, observeField } from "./field.js";
import { addFirstListener } from "./first-listener.js";

/** Custom input types: the field's content when the stream began, and a change that no event accounts for. */
const INITIAL_TEXT = "initialText";
const SCRIPT_CHANGE = "scriptChange";

/** A text change within this time after an event is attributed to it, for editors that apply changes themselves. */
const PENDING_INPUT_TYPE_TIMEOUT_MS = 100;

/** Editors such as TinyMCE cancel these events and apply the change themselves, so no `input` event gives its type. */
const INPUT_TYPE_BY_EVENT: Record<string, string> = {
  paste: "insertFromPaste",
  drop: "insertFromDrop",
  cut: "deleteByCut",
};
const INPUT_TYPE_BY_KEY: Record<string, string | undefined> = {
  Enter: "insertParagraph",
  Backspace: "deleteContentBackward",
  Delete: "deleteContentForward",
};

const EVENT_TYPES = ["keydown", "keyup", "focusout", "beforeinput", "input", ...Object.keys(INPUT_TYPE_BY_EVENT)];

/** One character may arrive without a keydown of its own, after a dead key or from an input method. */
const MAX_KEYLESS_CHARACTER_COUNT = 1;

function inferInputType({ key = "", ctrlKey, metaKey, shiftKey }: KeyboardEvent): string | undefined {
  if (!ctrlKey && !metaKey) return key.length === 1 ? "insertText" : INPUT_TYPE_BY_KEY[key];
  if (!/^[yz]$/i.test(key)) return INPUT_TYPE_BY_KEY[key];
  return shiftKey || /y/i.test(key) ? "historyRedo" : "historyUndo";
}

/** The element that a `Capture` listens to at present. */
interface Attachment {
  element: HTMLElement;
  field: Field;
  abortController: AbortController;
}

/** Collects a field's key events, edits and focus losses, on this window's clock, from each element that stands for it. */
export class Capture {
  readonly #onStateChange: () => void;
  /** The time of each `code`'s latest keyup. */
  readonly #releaseTimes = new Map<string, number>();
  #attachment: Attachment | undefined;
  #content = createEmptyContent();
  /** The text after the latest edit. Undefined until the user's first input, so that viewing a page creates no stream. */
  #text: string | undefined;
  /** The input type implied by the latest event. Cleared after `PENDING_INPUT_TYPE_TIMEOUT_MS`. */
  #pendingInputType: string | undefined;
  #pendingInputTypeTimer: number | undefined;
  /** The number of characters that were inserted singly since the latest keydown, less one for that keydown. */
  #keylessCharacterCount = 0;

  /** `onStateChange` is called when `areKeysBlocked` changes, and when the field is found to be a password field. */
  constructor(onStateChange: () => void) {
    this.#onStateChange = onStateChange;
  }

  get areKeysBlocked(): boolean {
    return this.#keylessCharacterCount > MAX_KEYLESS_CHARACTER_COUNT;
  }

  /** Listens to `element`, if any, instead of the previous one. A difference in their texts becomes a `scriptChange`. */
  attach(element: HTMLElement | undefined): void {
    this.#attachment?.abortController.abort();
    this.#attachment?.field.disconnect();
    this.#attachment = this.#pendingInputType = undefined;
    if (!element) return;

    const abortController = new AbortController();
    const field = observeField(element, () => this.#checkActive() && this.#recordChange());
    this.#attachment = { element, field, abortController };
    // An iframe's clock starts when it loads.
    const view = element.ownerDocument.defaultView ?? window;
    const clockOffset = view === window ? 0 : performance.now() - view.performance.now();
    const handleEvent = (event: Event): void => {
      const [target] = event.composedPath();
      // An input or textarea nested in an editable element is a separate field.
      const isInField = target === element || !isControl(target);
      if (isInField && this.#checkActive()) this.#recordEvent(event, this.#resolveTime(event, clockOffset), field);
    };
    addFirstListener(element, EVENT_TYPES, handleEvent, abortController.signal);
  }

  /** Returns and clears the content collected since the last call. Returns undefined if there is none. */
  takeContent(): BatchContent | undefined {
    if (this.#checkActive()) this.#recordChange();
    const content = this.#content;
    this.#content = createEmptyContent();
    return content.keys.length + content.edits.length + content.focusLosses.length > 0 ? content : undefined;
  }

  /**
   * Returns false if there is no element. If it has become a password field, detaches and discards the buffered content,
   * which may already contain part of the password.
   */
  #checkActive(): boolean {
    if (!this.#attachment) return false;
    if (!isPassword(this.#attachment.element)) return true;
    this.#content = createEmptyContent();
    this.attach(undefined);
    this.#onStateChange();
    return false;
  }

  /**
   * Returns the event's own time stamp, which is right even if the page was too busy to handle it at once. The exception
   * is a keydown that precedes its key's last keyup: with fcitx5, Chromium repeats the time stamp of an earlier press.
   */
  #resolveTime(event: Event, clockOffset: number): number {
    const { type, code, timeStamp } = event as KeyboardEvent;
    const time = timeStamp + clockOffset;
    if (type === "keyup") this.#releaseTimes.set(code, time);
    const isStale = type === "keydown" && time < (this.#releaseTimes.get(code) ?? time);
    return roundTime(isStale ? performance.now() : time);
  }

  #recordEvent(event: Event, time: number, field: Field): void {
    const { type, inputType, data } = event as InputEvent;
    if (this.#text === undefined) {
      if (type === "keyup" || type === "focusout") return;
      this.#text = field.getText();
      this.#content.edits.push([time, INITIAL_TEXT, 0, 0, this.#text]);
    }
    if (type === "keyup") {
      this.#content.keys.push(packKeyEvent(event as KeyboardEvent, time));
    } else if (type === "focusout") {
      this.#content.focusLosses.push(time);
    } else if (type === "input") {
      // The pending input type is kept: TinyMCE pastes into a hidden element and deletes the selection before it
      // inserts the text.
      this.#recordChange(time, inputType);
    } else if (type === "keydown") {
      this.#prepareForChange(time, inferInputType(event as KeyboardEvent));
      this.#content.keys.push(packKeyEvent(event as KeyboardEvent, time));
      this.#setKeylessCharacterCount(-1);
    } else {
      this.#prepareForChange(time, inputType ?? INPUT_TYPE_BY_EVENT[type]);
      const isSingleCharacter = inputType === "insertText" && data?.length === 1;
      if (isSingleCharacter) this.#setKeylessCharacterCount(this.#keylessCharacterCount + 1);
    }
  }

  #setKeylessCharacterCount(count: number): void {
    const wereKeysBlocked = this.areKeysBlocked;
    this.#keylessCharacterCount = count;
    if (this.areKeysBlocked !== wereKeysBlocked) this.#onStateChange();
  }

  #prepareForChange(time: number, inputType: string | undefined): void {
    this.#recordChange(time);
    if (!inputType) return;
    this.#pendingInputType = inputType;
    clearTimeout(this.#pendingInputTypeTimer);
    this.#pendingInputTypeTimer = setTimeout(() => (this.#pendingInputType = undefined), PENDING_INPUT_TYPE_TIMEOUT_MS);
  }

  #recordChange(time = roundTime(performance.now()), inputType = this.#pendingInputType): void {
    const field = this.#attachment?.field;
    if (!field || this.#text === undefined) return;
    const currentText = field.getText();
    if (currentText === this.#text) return;
    const { position, removed, text } = computeTextChange(this.#text, currentText, field.getCaret());
    this.#content.edits.push([time, inputType || SCRIPT_CHANGE, position, removed, text]);
    this.#text = currentText;
  }
}
