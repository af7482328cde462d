import type { BatchContent, Keystroke, Typing } from "../../keystrokes/types.js";
import type { Random } from "../../math/random.js";

/** What the client uploads besides key events. */
export type Upload = "edits and text" | "keys and text" | "keys alone";

/** Who typed the final text. */
export type Author = "student" | "impostor" | "both";

/** The typing that a document is built from. Neither session is enrolled. */
export interface ScenarioSources {
  student: readonly Keystroke[];
  impostor: readonly Keystroke[];
  random: Random;
}

export interface RecordedDocument {
  /** The content of each stream. */
  contents: BatchContent[];
  finalText: string;
}

/** One way to produce a document that is handed in as the student's: one row of a protocol's table. */
export interface Scenario {
  name: string;
  author: Author;
  upload: Upload;
  /** The `name` of an earlier scenario, with the same `upload`, whose queued rate this one's is compared with. */
  baseline?: string;
  buildDocument(sources: ScenarioSources): RecordedDocument;
  /** Replaces each of the student's enrolled sessions. The classmates' are unchanged. */
  transformEnrollment?: (session: Typing) => Typing;
}
