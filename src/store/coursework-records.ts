import type { DeepLinkingSettings } from "./codecs/lti.js";
import type { Assignment, LaunchSession, LtiPlatform, Submission } from "./generated/client.js";

export type {
  Assignment as AssignmentRecord,
  AssignmentKind,
  GradebookState,
  Submission as SubmissionRecord,
} from "./generated/client.js";

export interface LaunchSessionRecord extends Omit<LaunchSession, "deepLinkingSettings"> {
  platform: LtiPlatform | null;
  deepLinkingSettings: DeepLinkingSettings | null;
}

/** A submission without its text. */
export type SubmissionOutline = Omit<Submission, "content" | "html">;

export interface SubmissionWithAssignment extends Submission {
  assignment: Assignment;
}

export interface SubmissionWithPlatform extends Submission {
  assignment: Assignment & { platform: LtiPlatform | null };
}
