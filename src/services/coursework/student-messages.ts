import type { Finding } from "../../engine/decision/reasons.js";
import type { Defect } from "../../engine/types.js";

/** These include no score and no timing, either of which would tell an attacker what to change. */
export const FINDING_MESSAGES: Record<Finding, string> = {
  MATCH: "The typing in this work is like your usual typing.",
  MISMATCH:
    "The typing in this work is unlike your usual typing. That proves nothing by itself: another keyboard or an injury can cause it. You can talk it over with your instructor.",
  PARTIAL_MISMATCH:
    "Part of the typing in this work is unlike your usual typing. That proves nothing by itself: another keyboard or an injury can cause it. You can talk it over with your instructor.",
  UNUSUAL_TIMINGS:
    "The recording of this work doesn't look like fresh typing by hand, so it can't show who typed it. That proves nothing by itself: a remote desktop or an assistive tool can cause it. You can talk it over with your instructor.",
  NOT_TYPED:
    "Much of this work didn't come from the recorded typing, so the check can't show who wrote that part. That proves nothing by itself: drafting elsewhere or dictating causes it. You can talk it over with your instructor.",
  DECLINED:
    "Some or all of this work was written while you had not agreed to be recorded, as is your right, so it was not checked.",
  NOT_RECORDED: "Some or all of this work could not be recorded, through no fault of yours, so it was not checked.",
  UNCHECKABLE:
    "Most of this work was entered in a way that doesn't show a typing rhythm, such as on a touch screen or through an input method, so the check says nothing about it.",
  EMPTY: "This work has no text of its own, so there was nothing to check.",
  MISTYPED_PHRASE: "The text isn't the phrase that you enrolled, so the typing was not compared.",
  NOT_ENROLLED: "There was no other typing of yours to compare with, so the check says nothing about this work.",
  INCONCLUSIVE: "The check could not tell whether the typing in this work is like your usual typing.",
  INSUFFICIENT_DATA: "There was too little typing to compare, so the check says nothing about this work.",
};

const ASK_TEACHER = "If you can't, tell your teacher.";

/** Why typing doesn't count towards enrollment. */
export const DEFECT_MESSAGES: Record<Defect, string> = {
  TOUCH_KEYBOARD: `This looks like an on-screen or remote keyboard, which shows no typing rhythm. Use a computer with its own keyboard. ${ASK_TEACHER}`,
  COARSE_CLOCK: `Your browser rounds the time of each key, as some privacy settings do. Use another browser for this activity. ${ASK_TEACHER}`,
  INPUT_METHOD: `An input method or on-screen keyboard is hiding your keys. Type in English with it switched off. ${ASK_TEACHER}`,
  MACHINE_KEYS: `Your keys are arriving through software, such as a remote desktop. Use a computer with its own keyboard. ${ASK_TEACHER}`,
  MASKED_KEYS: `Your browser is hiding which keys you press. Use another browser for this activity. ${ASK_TEACHER}`,
  NOT_PROSE: "Only ordinary sentences count. Write as you normally would.",
};
