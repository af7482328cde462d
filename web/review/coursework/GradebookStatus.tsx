import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { GRADEBOOK_LABELS, type SubmissionSummary } from "./submission.js";

const STATUS_QUERY = graphql(`
  query GradebookStatus($id: ID!) {
    submission(id: $id) {
      gradebook
      gradebookError
    }
  }
`);

const POLL_INTERVALS_MS = { PENDING: 1_500, FAILED: 15_000 };

type Delivery = Pick<SubmissionSummary, "gradebook" | "gradebookError">;

/** Follows a mark's delivery until it has succeeded. `submission` is the state that was loaded last. */
export function useGradebookDelivery(submission: SubmissionSummary): Delivery {
  const [polled, setPolled] = useState<{ submission: SubmissionSummary; delivery: Delivery }>();
  const delivery = polled?.submission === submission ? polled.delivery : submission;
  const { gradebook } = delivery;
  useEffect(() => {
    if (submission.mark === null || (gradebook !== "PENDING" && gradebook !== "FAILED")) return;
    const timer = setInterval(async () => {
      // The next poll is the retry of a failed one.
      const data = document.hidden ? null : await sendRequest(STATUS_QUERY, { id: submission.id }).catch(() => null);
      if (data?.submission) setPolled({ submission, delivery: data.submission });
    }, POLL_INTERVALS_MS[gradebook]);
    return () => clearInterval(timer);
  }, [submission, gradebook]);
  return delivery;
}

export function GradebookStatus({ submission }: { submission: SubmissionSummary }): VNode | null {
  const { gradebook } = useGradebookDelivery(submission);
  return submission.mark === null || gradebook === "NOT_LINKED" ? null : (
    <div class="muted small">{GRADEBOOK_LABELS[gradebook]}</div>
  );
}
