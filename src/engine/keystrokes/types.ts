export const MODIFIERS = ["SHIFT", "CONTROL", "ALT", "META", "ALT_GRAPH", "CAPS_LOCK"] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** A keydown or keyup, as uploaded. `code`, `key` and `keyCode` are those of the DOM's `KeyboardEvent`. */
export interface KeyEvent {
  type: "DOWN" | "UP";
  /** Milliseconds on the stream's clock. */
  time: number;
  code?: string;
  key?: string;
  keyCode?: number;
  repeat?: boolean;
  /** The active modifiers. Absent if the client doesn't know them, empty if there are none. */
  modifiers?: readonly Modifier[];
}

/** A change to the text: `text` replaces `removed` UTF-16 code units at `position`. */
export interface Edit {
  time: number;
  /** A browser's `InputEvent.inputType`, such as `insertText` or `insertFromPaste`. */
  inputType: string;
  position: number;
  text: string;
  removed: number;
}

/** The content of one upload. */
export interface BatchContent {
  events: readonly KeyEvent[];
  edits: readonly Edit[];
  /** The times at which the field lost focus. */
  focusLosses: readonly number[];
}

export interface Batch extends BatchContent {
  /** The sequence number within the stream, from 0. */
  number: number;
}

/** One run of a recorder, with its own clock. `batches` is sorted by `number` and may have gaps. */
export interface Stream {
  batches: readonly Batch[];
}

/** A keystroke's effect on the current word: LETTER extends it, SKIPPED has no effect, and BOUNDARY ends it. */
export type WordRole = "LETTER" | "SKIPPED" | "BOUNDARY";

/** One press of one key, after repair. */
export interface Keystroke {
  /** The physical key, as a browser's `code`. */
  code: string;
  /** The character typed, with case and accent. Null for keys and shortcuts that type nothing. */
  character: string | null;
  role: WordRole;
  /** The time of the keydown, in ms on the stream's clock. */
  press: number;
  /** The time of the keyup. Null if the hold time is unknown. */
  release: number | null;
  /** Index of its stream in the session. */
  stream: number;
  /**
   * False at the start of a stream and after a missing batch, where the time since the previous keystroke is
   * unknown.
   */
  follows: boolean;
  /** The number of auto-repeat keydowns that were merged into it. Absent if there were none. */
  repeatCount?: number;
  /** The active modifiers of a key that types no character, as in Ctrl+Backspace. Absent if there were none. */
  modifiers?: readonly Modifier[];
  /** Present if `release` is null because the keyup had the time of the keydown, not because it was lost. */
  hasZeroHold?: true;
  /** Present if software sent the key to rewrite what was just typed, as Unikey or a text expander does. */
  isInjected?: true;
  /** Present if it triggered the injected keys after it, and only its keyup was recorded. */
  isSwallowed?: true;
  /** Present if an input method converted the key to other text, hid the keydowns next to it, or falsified its time. */
  isComposed?: true;
}

/** The irregularities that `repair` found, as counts, and the clock resolution. */
export interface QualityReport {
  /** Auto-repeat keydowns, which are merged into the keystroke of the held key. */
  repeats: number;
  /** Second keydowns that an input method sent for one press, which are merged into its keystroke. */
  doubledDowns: number;
  /** Keyups whose `key` differs from that of their keydown, such as `a` after `A`. */
  shiftedReleases: number;
  /** Keydowns with no keyup. */
  lostReleases: number;
  /** Keyups with no keydown. */
  strayReleases: number;
  /** Keystrokes whose keyup time is not after their keydown time. */
  zeroHolds: number;
  /** Keystrokes that began before the previous one ended. */
  overlaps: number;
  /**
   * Presses with a placeholder key and no `code`, as touch keyboards and input methods send.
   * They remain keystrokes, with the code `Unidentified`.
   */
  unidentifiedPresses: number;
  /** Events with no `code`, `key` or `keyCode`, as autofill sends. */
  keylessEvents: number;
  /** Dead keys merged with the key that followed. */
  deadKeys: number;
  /** Characters typed with AltGr. */
  altGraphCharacters: number;
  /** Keys pressed with Control, Alt or Meta held. */
  shortcuts: number;
  /** The coarsest clock resolution among the streams, in ms. Null if it is under 2 ms or can't be detected. */
  clockStep: number | null;
}

/** A session's keystrokes, ordered by stream and then by press time. */
export interface Typing {
  keystrokes: readonly Keystroke[];
  quality: QualityReport;
}

/** One session of a corpus, labeled with its true typist. */
export interface LabeledTyping extends Typing {
  user: string;
  session: string;
}
