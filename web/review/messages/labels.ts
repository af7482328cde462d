import type { Enum } from "../api/graphql.js";

/** In the order of the coverage bar. */
export const COVERAGE_LABELS = {
  verified: "Like their typing",
  unlike: "Unlike their typing",
  undecided: "Undecided",
  uncheckable: "Can't be checked",
  pasted: "Pasted",
  declined: "Recording declined",
  unrecorded: "Not recorded",
};

export type CoveragePart = keyof typeof COVERAGE_LABELS;

export const DEFECT_LABELS: Record<Enum<"Defect">, string> = {
  TOUCH_KEYBOARD: "Not checked: on-screen or remote keyboard",
  COARSE_CLOCK: "Not checked: rounded timings",
  INPUT_METHOD: "Not checked: input method",
  MACHINE_KEYS: "Not checked: keys sent by software",
  MASKED_KEYS: "Not checked: letters are masked",
  NOT_PROSE: "Not checked: not ordinary writing",
};

export const DECISION_LABELS: Record<Enum<"Decision">, string> = {
  NO_CONCERN: "No concern",
  FOLLOW_UP: "Talk with the student",
  REFERRED: "Referred onwards",
  WITHDRAWN: "Decision withdrawn",
};

export const ORIGIN_LABELS: Record<Enum<"Origin">, string> = {
  TYPED: "Typed",
  PASTED: "Pasted",
  DROPPED: "Dragged in",
  DICTATED: "Dictated",
  CORRECTED: "Autocorrected",
  COMPOSED: "Input method or touch screen",
  DECLINED: "Recording declined",
  UNAVAILABLE: "Recording not possible",
  TEMPLATE: "Template",
  UNRECORDED: "Not recorded",
};

export const ROLE_LABELS: Record<Enum<"RoleKind">, string> = {
  TEACHER: "Teacher",
  ANALYST: "Analyst",
  ADMIN: "Administrator",
};

export function formatRole(role: {
  kind: Enum<"RoleKind">;
  courseId: string | null;
  courseName: string | null;
  groups: string[];
}): string {
  const { kind, courseId, courseName, groups } = role;
  if (kind === "ADMIN") return ROLE_LABELS.ADMIN;
  return `${ROLE_LABELS[kind]}: ${courseName ?? courseId ?? "all courses"}${groups.length > 0 ? ` (${groups.join(", ")})` : ""}`;
}
