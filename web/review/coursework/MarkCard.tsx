import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { useUnsavedState } from "../api/use-unsaved-state.js";
import { useViewer } from "../api/viewer.js";
import { ActionForm } from "../components/ActionForm.js";
import { Card } from "../components/Card.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { useGradebookDelivery } from "./GradebookStatus.js";
import { formatMark, GRADEBOOK_LABELS, type SubmissionSummary } from "./submission.js";

const MARK_MUTATION = graphql(`
  mutation Mark($id: ID!, $mark: Float!, $comment: String!) {
    markSubmission(id: $id, mark: $mark, comment: $comment) {
      id
    }
  }
`);

interface Props {
  submission: SubmissionSummary;
  onChanged(): void;
}

export function MarkCard({ submission: loadedSubmission, onChanged }: Props): VNode {
  const { gradebook, gradebookError } = useGradebookDelivery(loadedSubmission);
  const submission = { ...loadedSubmission, gradebook, gradebookError };
  return (
    <Card title="Mark" hint="No finding ever changes a mark." class="screen-only">
      {useViewer().can.review ? (
        <MarkForm submission={submission} onChanged={onChanged} />
      ) : (
        <p>{formatMark(submission)}</p>
      )}
      {submission.gradebook === "FAILED" && (
        <p class="notice danger small">
          {GRADEBOOK_LABELS.FAILED}. {submission.gradebookError} Save the mark again to retry, or enter it there
          yourself.
        </p>
      )}
    </Card>
  );
}

function MarkForm({ submission, onChanged }: Props): VNode {
  const { id, maximumMark, gradebook } = submission;
  const [mark, setMark] = useUnsavedState(`mark ${id}`, String(submission.mark ?? ""));
  const [comment, setComment] = useUnsavedState(`comment ${id}`, submission.comment);
  const saveAction = useAction(() =>
    sendRequest(MARK_MUTATION, { id, mark: Number(mark), comment }).then(() => {
      setMark(String(Number(mark)));
      onChanged();
    }),
  );
  const isSaved = mark !== "" && Number(mark) === submission.mark && comment === submission.comment;
  return (
    <ActionForm action={saveAction}>
      <label class="field">
        Mark out of {maximumMark}
        <input
          type="number"
          required
          min={0}
          max={maximumMark}
          step="any"
          value={mark}
          onInput={(event) => setMark(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        Comment for the student
        <textarea rows={3} value={comment} onInput={(event) => setComment(event.currentTarget.value)} />
      </label>
      <ErrorNotice error={saveAction.error} />
      <div class="stack tight">
        <button class="primary" aria-disabled={saveAction.isBusy}>
          Save mark
        </button>
        <p class="muted small" role="status">
          {isSaved
            ? `Mark saved.${gradebook === "NOT_LINKED" ? "" : ` ${GRADEBOOK_LABELS[gradebook]}.`}`
            : submission.mark !== null && "Your changes aren't saved yet."}
        </p>
      </div>
    </ActionForm>
  );
}
