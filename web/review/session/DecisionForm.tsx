import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "../../shared/api-error.js";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { type Enum, graphql } from "../api/graphql.js";
import { useUnsavedState } from "../api/use-unsaved-state.js";
import { useViewer } from "../api/viewer.js";
import { ActionForm } from "../components/ActionForm.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { formatDateTime } from "../messages/format.js";
import { DECISION_LABELS } from "../messages/labels.js";
import { getReviewInForce, type Session, type Verification } from "./session.js";

const REVIEW_MUTATION = graphql(`
  mutation Review($input: ReviewInput!) {
    reviewSession(input: $input) {
      id
    }
  }
`);

/** By the reason of the CONFLICT. The page is reloaded with each, and the form keeps its values. */
const CONFLICT_MESSAGES: Record<string, string | undefined> = {
  NEWER_DECISION:
    "Not saved: another decision was saved after you opened this page. Read it below, and save again if yours should supersede it.",
  NEWER_REPLY:
    "Not saved: the student replied after you opened this page. Read the reply, and save again if your decision stands.",
  NEWER_VERSION:
    "Not saved: the student revised this work after you opened it. Read the new version, and save again if your decision stands.",
  FINDING_CHANGED:
    "Not saved: the finding changed after you opened this page. Read the new one, and save again if your decision stands.",
};

const DECISION_OPTIONS = ["NO_CONCERN", "FOLLOW_UP", "REFERRED"] as const;

export interface DecisionProps {
  session: Session;
  verification?: Verification | null;
  /** Reloads the session. */
  onChanged(): void;
  /** Reloads the session and its finding. */
  onConflict(): void;
}

export function DecisionForm({ session, verification, onChanged, onConflict }: DecisionProps): VNode {
  const { can } = useViewer();
  const review = getReviewInForce(session);
  const [decision, setDecision] = useUnsavedState(`decision ${session.id}`, review?.decision);
  const [note, setNote] = useUnsavedState(`note ${session.id}`, review?.note ?? "");
  const [released, setReleased] = useUnsavedState(`released ${session.id}`, review?.released ?? false);
  const [message, setMessage] = useUnsavedState(`message ${session.id}`, "");
  const shown = {
    reviewNumber: session.reviews?.length ?? 0,
    replyCount: session.replies?.length ?? 0,
    version: session.versions.at(-1)?.number,
  };
  // Other cards reload the session too, which must not count as having read a colleague's decision or a revision.
  // Null after a conflict, whose message has pointed the reviewer to what is shown.
  const [acknowledged, setAcknowledged] = useState<typeof shown | null>(shown);

  async function appendReview(input: {
    decision: Enum<"Decision">;
    note?: string;
    released?: boolean;
    message?: string;
  }): Promise<void> {
    if (can.verify && !verification) throw new Error("A decision can be saved only once the finding is shown.");
    const { reviewNumber, replyCount, version } = acknowledged ?? shown;
    const expectations = {
      expectedReviewNumber: reviewNumber,
      expectedReplyCount: replyCount,
      expectedVersion: version,
      expectedFinding: verification?.finding.kind,
    };
    try {
      await sendRequest(REVIEW_MUTATION, {
        input: { sessionId: session.id, ...input, ...expectations },
      });
    } catch (error) {
      const conflictMessage = error instanceof ApiError && CONFLICT_MESSAGES[error.reason ?? ""];
      if (!conflictMessage) throw error;
      setAcknowledged(null);
      onConflict();
      throw new Error(conflictMessage, { cause: error });
    }
    setAcknowledged({ reviewNumber: reviewNumber + 1, replyCount, version });
    setMessage("");
    onChanged();
  }

  const saveAction = useAction(async () => {
    if (!decision) throw new Error("Choose a decision first.");
    await appendReview({ decision, note, released, message: released ? message : "" });
  });
  async function withdrawDecision(): Promise<void> {
    await appendReview({ decision: "WITHDRAWN" });
    setDecision(undefined);
    setNote("");
    setReleased(false);
  }
  const isSaved =
    review && review.decision === decision && review.note === note && review.released === released && message === "";
  return (
    <ActionForm action={saveAction}>
      <div class="radio-group" role="radiogroup" aria-label="Your decision">
        {DECISION_OPTIONS.map((option) => (
          <label key={option}>
            <input type="radio" name="decision" checked={decision === option} onChange={() => setDecision(option)} />
            {DECISION_LABELS[option]}
          </label>
        ))}
      </div>
      <label class="field">
        Note
        <textarea rows={3} value={note} onInput={(event) => setNote(event.currentTarget.value)} />
      </label>
      <label class="checkbox">
        <input type="checkbox" checked={released} onChange={() => setReleased(!released)} />
        Let the student see the finding
      </label>
      {released && (
        <label class="field">
          Message to the student
          <textarea rows={3} value={message} onInput={(event) => setMessage(event.currentTarget.value)} />
        </label>
      )}
      <ErrorNotice error={saveAction.error} />
      <div class="stack tight">
        <button class="primary" aria-disabled={saveAction.isBusy}>
          Save decision
        </button>
        <p class="muted small" role="status">
          {isSaved
            ? `Saved by ${review.reviewerName}, ${formatDateTime(review.reviewedAt)}.`
            : review && "Your changes aren't saved yet."}
        </p>
      </div>
      {review && (
        <ConfirmButton
          label="Withdraw decision"
          warning="The session will have no decision, and the student will no longer see the finding. The history keeps it."
          onConfirm={withdrawDecision}
        />
      )}
    </ActionForm>
  );
}
