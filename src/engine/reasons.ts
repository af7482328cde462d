import type { ReasonCode } from "./types.js";

/** Product text for teachers. Rhythm can't show why typing differs, so no sentence assigns blame. */
export const REASONS: Record<ReasonCode, string> = {
  TOO_LITTLE_TYPING: "There is too little typing in this session to tell who typed it.",
  NOT_ENROLLED: "This person has no enrolled typing to compare the session with.",
  TOO_LITTLE_ENROLLMENT: "Only a little of this person's typing is enrolled, so their usual rhythm is not well known.",
  COARSE_CLOCK: "Some typing has rounded timings, as some browser privacy settings cause, so it was set aside.",
  TOUCH_KEYBOARD:
    "Some typing seems to come from an on-screen keyboard or a remote desktop, which hides the rhythm of the keys, so it was set aside.",
  INPUT_METHOD: "Some typing went through an input method, as for Chinese or Korean, so it was set aside.",
  MACHINE_KEYS: "Some keys were sent by software, such as an input method or a remote desktop, so they were set aside.",
  MASKED_KEYS: "The recording doesn't show which letters were typed, so that typing was set aside.",
  NOT_PROSE:
    "Some keystrokes move the cursor or repeat a few keys, which says little about who typed them, so they were set aside.",
  KEYBOARD_CHANGED:
    "Keys were held longer or shorter than in any enrolled session, as happens on a different keyboard.",
  HOLDS_UNKNOWN:
    "The recording doesn't show how long keys were held, so only the times between keys were compared, which is weaker evidence.",
  MIXED_PASSAGES: "Some passages are much less like this person's other typing than the rest of the session is.",
  UNEVEN_RHYTHM:
    "The rhythm is like this person's in some parts and unlike it in others, which are too short to judge one by one.",
  WEAK_EVIDENCE: "The rhythm is neither close enough to this person's nor far enough from it to decide.",
};
