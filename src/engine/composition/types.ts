export const ORIGINS = [
  "TYPED",
  "PASTED",
  "DROPPED",
  "DICTATED",
  "CORRECTED",
  "UNRECORDED",
  "COMPOSED",
  "DECLINED",
  "UNAVAILABLE",
  "TEMPLATE",
] as const;

/** How a character was inserted into the text. */
export type Origin = (typeof ORIGINS)[number];

/** A period in which nothing could be recorded, through no fault of the user. */
export interface ExcusedGap {
  cause: "DECLINED" | "UNAVAILABLE";
  /**
   * The first batch stored after the gap, by stream index and batch number. Null if the gap lies between the last
   * batch and hand-in.
   */
  before: { stream: number; batch: number } | null;
  /** A text, plain or HTML, that was handed in before the gap began. The gap doesn't excuse what remains of it. */
  priorText?: string;
}

/** What is known about a text besides its recording. */
export interface TextContext {
  /** The text that the user was given to start from, plain or HTML. */
  templateText?: string | null;
  excusedGaps?: readonly ExcusedGap[];
}

/** A range of the text with one origin. */
export interface Span {
  /** UTF-16 offsets in the text. `to` is exclusive. */
  from: number;
  to: number;
  origin: Origin;
  /**
   * The index in `Typing.keystrokes` of the keystroke that typed the first character. Null unless `origin` is
   * TYPED.
   */
  keystroke: number | null;
  /** The same for the last character. */
  lastKeystroke: number | null;
}

/** One change in a replay: `text` replaces `removed` UTF-16 code units at `position`. */
export interface Step {
  /** In ms, on a timeline on which each stream starts where the previous one ends. */
  time: number;
  position: number;
  removed: number;
  text: string;
  /** The origin that `text` has in the end, as in `spans`. A step that only removes is TYPED. */
  origin: Origin;
  keystroke: number | null;
  /** False if the step inserted text, and all of it was deleted. */
  survives: boolean;
}

export interface Activity {
  /** The time spent writing, excluding pauses longer than `MAX_ACTIVE_PAUSE_MS`. */
  activeMs: number;
  pauses: number;
  longestPauseMs: number;
  focusLosses: number;
}

/** The editing history of a text, and the origin of each part. */
export interface Composition extends Activity {
  /** The final text if there is one, otherwise the text reconstructed from the edits. */
  text: string;
  /** A partition of `text`, in order. White space and markup belong to the span of the preceding character. */
  spans: Span[];
  /**
   * The number of visible characters with each origin. White space and markup are not visible. Without a final text,
   * this and the following fields also cover text that left the field without the user deleting it.
   */
  originCounts: Record<Origin, number>;
  /** `originCounts` as fractions of the characters that are not TEMPLATE, whose own share is 0. */
  shares: Record<Origin, number>;
  /**
   * The shares of TYPED and COMPOSED together. Null with neither a final text nor edits, and if the text has no visible
   * character outside the template.
   */
  accountedFor: number | null;
  /** Parallel to `Typing.keystrokes`: how many of the TYPED characters in `originCounts` each keystroke typed. */
  characterCounts: Uint32Array;
  /**
   * Parallel to `Typing.keystrokes`: 1 for a keystroke that typed a visible character of the text or a blank next to
   * one, and for the modifiers, dead keys and input-method keys that served such a keystroke.
   */
  survivingMask: Uint8Array;
  /** The number of times that the user started deleting, or moved the caret to insert before the end of the text. */
  revisions: number;
  /** Applying these in order to an empty string produces `text`. */
  steps: Step[];
}

export type CompositionSummary = Omit<Composition, "spans" | "steps">;
