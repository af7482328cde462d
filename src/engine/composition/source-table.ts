import { Int32List } from "./int32-list.js";
import { type Origin, ORIGINS } from "./types.js";

export type UntypedOrigin = Exclude<Origin, "TYPED">;

/** The index in `Typing.keystrokes` of the keystroke that typed a character, or its origin if it wasn't typed. */
export type Source = number | UntypedOrigin;

/**
 * Identifies a character wherever it is moved: the index of its keystroke, or a negative reference into a
 * `SourceTable` if it was inserted without one.
 */
export type SourceId = number;

export function isKeystrokeIndex(source: Source | undefined): source is number {
  return typeof source === "number" && source >= 0;
}

export function getOrigin(source: Source): Origin {
  return typeof source === "number" ? "TYPED" : source;
}

/**
 * The sources of the characters that were inserted without a keystroke. A source can change, as when a paste turns out
 * to be moved typing. Steps and spans both resolve their IDs here at the end, so they can't disagree.
 */
export class SourceTable {
  /** A keystroke's index, or the bitwise complement of an index in `ORIGINS`. */
  private readonly sourceCodes = new Int32List();

  createId(origin: UntypedOrigin): SourceId {
    this.sourceCodes.push(~ORIGINS.indexOf(origin));
    return -this.sourceCodes.length;
  }

  getSource(id: SourceId): Source {
    const code = id >= 0 ? id : this.sourceCodes.items[-id - 1];
    return code >= 0 ? code : (ORIGINS[~code] as UntypedOrigin);
  }

  /** `id` must have come from `createId`. */
  setSource(id: SourceId, source: Source): void {
    this.sourceCodes.items[-id - 1] = typeof source === "number" ? source : ~ORIGINS.indexOf(source);
  }
}
