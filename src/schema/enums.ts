import { registerEnumType } from "type-graphql";
import type { Scope } from "../common/actor.js";
import type { ContextTreeOptions, Direction } from "../engine/context-tree/parameters.js";
import type { Feature } from "../engine/context-tree/words.js";
import type { KeyEvent, Modifier } from "../engine/keystrokes/types.js";
import type { SessionRecord } from "../services/queries/request-reader.js";

/** Registers a GraphQL enum for a string union. `values` maps each member to its description. */
export function defineEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<string, string> {
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(entries.map(([value, text]) => [value, { description: text }]));
  registerEnumType(type, { name, description, valuesConfig });
  return type;
}

export const ScopeEnum = defineEnum<Scope>("Scope", "A permission of a key. No scope implies another.", {
  RECORD: "Send key events only. A recorder token has just this scope.",
  INGEST: "Send key events, close sessions and create recorder tokens.",
  ENROLL: "Enroll and unenroll sessions.",
  VERIFY: "Ask whether a session's own user typed it.",
  IDENTIFY: "Ask who typed a session. The answer names other users.",
  READ_TEXT: "Read anything that reveals typed text: events, text, tries and word tables.",
  REVIEW: "Record and read reviewers' decisions.",
  ADMIN: "Manage keys, rosters and the institution's settings, and erase data.",
});

export const KeyEventTypeEnum = defineEnum<KeyEvent["type"]>("KeyEventType", "Whether a key was pressed or released.", {
  DOWN: "A browser's keydown.",
  UP: "A browser's keyup.",
});

export const ModifierEnum = defineEnum<Modifier>(
  "Modifier",
  "A modifier key, as reported by a browser's `getModifierState`.",
  {
    SHIFT: "Shift is held.",
    CONTROL: "Control is held.",
    ALT: "Alt or Option is held.",
    META: "Command or the Windows key is held.",
    ALT_GRAPH: "AltGr is held.",
    CAPS_LOCK: "Caps Lock is on.",
  },
);

export const FeatureEnum = defineEnum<Feature>("Feature", "A kind of interval.", {
  PR: "From a key's press to its release.",
  RP: "From a key's release to the next key's press. Negative when they overlap.",
  PP: "From a key's press to the next key's press.",
  RR: "From a key's release to the next key's release.",
});

const DIRECTIONS: Record<Direction, string> = {
  STRAIGHT: "Words are read from their first letter.",
  INVERTED: "Words are read from their last letter.",
};

export const DirectionEnum = defineEnum("TrieDirection", "One of a user's two tries.", DIRECTIONS);

export const TreesEnum = defineEnum<ContextTreeOptions["trees"]>("Trees", "Which tries are searched.", {
  ...DIRECTIONS,
  COMBINED: "Both tries, with their matches pooled.",
});

export const RecursionEnum = defineEnum<ContextTreeOptions["recursion"]>(
  "Recursion",
  "How the remainder of a partly matched word is handled.",
  {
    R0: "It is searched as a new word. Its first letter is dropped repeatedly until there is a match.",
    R1: "It is searched as a new word, and dropped if not found.",
    R2: "It is dropped.",
  },
);

export const DistanceEnum = defineEnum<ContextTreeOptions["distance"]>(
  "Distance",
  "How two lists of intervals are compared.",
  {
    CHEBYSHEV: "The largest difference.",
    MANHATTAN: "The sum of the differences.",
    EUCLIDEAN: "The square root of the sum of the squared differences.",
  },
);

export const UnitsEnum = defineEnum<ContextTreeOptions["units"]>(
  "Units",
  "The units of text that are stored and searched.",
  {
    WORDS: "Whole words, so that a letter's position in its word matters.",
    TRIGRAPHS: "Any three consecutive letters: the context-tree paper's baseline.",
  },
);

export type StoragePolicy = SessionRecord["storagePolicy"];

export const StoragePolicyEnum = defineEnum<StoragePolicy>(
  "StoragePolicy",
  "Which data is retained from a session's typing.",
  {
    EVENTS: "Every event and edit, and the final text.",
    NO_TEXT:
      "After analysis, only the result and unordered fragments of four keystrokes. The session adds no words to the " +
      "tries.",
    SECRET: "For an attempt at a secret phrase: only its timings and a salted, slow hash.",
  },
);
