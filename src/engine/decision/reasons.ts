import { PHRASE_REASONS } from "../phrase/reasons.js";
import { REASONS } from "../reasons.js";
import type { Verdict } from "../types.js";

/** Product text for every reason: those from the rhythm, and those from how a session was made or enrolled. */
export const ALL_REASONS = {
  ...PHRASE_REASONS,
  ...REASONS,
  SCRIPTED: "The timings look as if a program made them. Remote desktops and some assistive tools do that too.",
  REPLAYED: "The keys and their timings repeat those of an earlier session, as when a recording is sent twice.",
  TEXT_NOT_TYPED:
    "Much of the text didn't come from the recorded typing. It may have been drafted elsewhere, dictated, or typed while the recorder wasn't running.",
  RECORDING_DECLINED:
    "The student chose not to be recorded, as is their right, so part of the text has no typing behind it.",
  RECORDING_UNAVAILABLE:
    "The platform couldn't record part of this work, as in a mobile app, so it has no typing behind it.",
  LARGE_PASTE: "More than a tenth of the text was pasted or dragged in, as quotations and references often are.",
  MOSTLY_UNCHECKABLE: "Most of the text was entered in a way that doesn't show who typed it.",
  TOO_LITTLE_VERIFIED:
    "The typing that could be checked is like this person's, but it makes up too little of the text.",
  EMPTY_TEXT: "The work that was handed in has no text of its own.",
  TEXT_DELETED: "The typing was deleted once it had been analysed, so it can't be judged again.",
  UNSUPERVISED_ENROLLMENT:
    "Some of the typing that this was compared with was enrolled with nobody watching, so it may not be the student's own.",
};

export type Reason = keyof typeof ALL_REASONS;

/** Product text for each finding: the one conclusion that a person reads. None says what anybody did. */
export const FINDINGS = {
  MATCH: { label: "Matches", message: "The typing matches the student's usual rhythm." },
  MISMATCH: { label: "Unlike their typing", message: "The typing is unlike the student's usual rhythm." },
  PARTIAL_MISMATCH: {
    label: "Partly unlike their typing",
    message: "Part of the typing is unlike the student's usual rhythm.",
  },
  UNUSUAL_TIMINGS: {
    label: "Unusual timings",
    message: "The timings don't look like fresh typing by hand, so they can't show who typed this.",
  },
  NOT_TYPED: {
    label: "Not all typed here",
    message: "Much of the text didn't come from the recorded typing, which can't show who wrote that part.",
  },
  DECLINED: {
    label: "Recording declined",
    message: "Text was written while the student had not agreed to be recorded, so it can't be checked.",
  },
  NOT_RECORDED: {
    label: "Recording not possible",
    message: "The platform couldn't record this work, so it can't be checked.",
  },
  UNCHECKABLE: {
    label: "Can't be checked",
    message: "Most of the text was entered in a way that doesn't show a typing rhythm.",
  },
  EMPTY: { label: "Nothing to judge", message: "The work has no text of its own." },
  MISTYPED_PHRASE: {
    label: "Phrase mistyped",
    message: "The text isn't the enrolled phrase, so its rhythm was not compared.",
  },
  NOT_ENROLLED: {
    label: "Nothing to compare with",
    message: "The student has no other enrolled typing to compare this with.",
  },
  INCONCLUSIVE: { label: "Can't tell", message: "The rhythm doesn't settle whether the student typed this." },
  INSUFFICIENT_DATA: {
    label: "Too little to judge",
    message: "There is too little usable typing to tell whether the student typed this.",
  },
};

export type Finding = keyof typeof FINDINGS;

/** The finding of a result whose verdict and passages don't decide it: the first whose reason the result has. */
const FINDING_BY_REASON: readonly [Reason, Finding][] = [
  ["SCRIPTED", "UNUSUAL_TIMINGS"],
  ["REPLAYED", "UNUSUAL_TIMINGS"],
  ["TEXT_NOT_TYPED", "NOT_TYPED"],
  ["RECORDING_DECLINED", "DECLINED"],
  ["RECORDING_UNAVAILABLE", "NOT_RECORDED"],
  ["EMPTY_TEXT", "EMPTY"],
  ["MOSTLY_UNCHECKABLE", "UNCHECKABLE"],
  ["MISTYPED_PHRASE", "MISTYPED_PHRASE"],
];

/** Depends only on fields that every stored result has. */
export function selectFinding({
  verdict,
  reasons,
  passages,
}: {
  verdict: Verdict;
  reasons: readonly Reason[];
  passages: readonly { verdict: Verdict }[];
}): Finding {
  if (verdict === "MATCH" || verdict === "MISMATCH") return verdict;
  if (passages.some((passage) => passage.verdict === "MISMATCH")) return "PARTIAL_MISMATCH";
  const finding = FINDING_BY_REASON.find(([reason]) => reasons.includes(reason))?.[1];
  if (finding) return finding;
  const hasNoRhythm = reasons.includes("TOUCH_KEYBOARD") || reasons.includes("COARSE_CLOCK");
  if (verdict === "INSUFFICIENT_DATA" && hasNoRhythm) return "UNCHECKABLE";
  return reasons.includes("NOT_ENROLLED") ? "NOT_ENROLLED" : verdict;
}
