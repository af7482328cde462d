import { type Enum, graphql, type ResultOf } from "../api/graphql.js";

export const SUBMISSION_SUMMARY_FRAGMENT = graphql(`
  fragment SubmissionSummary on Submission {
    id
    assignment {
      id
      title
    }
    late
    userId
    userName
    submittedAt
    mark
    maximumMark
    comment
    gradebook
    gradebookError
  }
`);

export type SubmissionSummary = ResultOf<typeof SUBMISSION_SUMMARY_FRAGMENT>;

export const GRADEBOOK_LABELS: Record<Enum<"GradebookState">, string> = {
  NOT_LINKED: "Not linked to a gradebook",
  PENDING: "On its way to the gradebook",
  SENT: "Sent to the gradebook",
  FAILED: "Couldn't be sent to the gradebook",
};

export function formatMark({ mark, maximumMark }: SubmissionSummary): string {
  return mark === null ? "Not marked" : `${mark} of ${maximumMark}`;
}
