import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { useLoad } from "../api/use-load.js";
import { ActionButton } from "../components/ActionButton.js";
import { Card } from "../components/Card.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { formatCount } from "../messages/format.js";
import { ENROLL_MUTATION } from "../session/EnrollCard.js";
import { VERIFICATION_QUERY } from "../session/session.js";
import { RecordedTextarea } from "./RecordedTextarea.js";
import { useRecordedField } from "./use-recorded-field.js";

const PROGRESS_QUERY = graphql(`
  query Progress($userId: ID!, $sessionId: ID!) {
    user(id: $userId) {
      enrollment {
        enough
        keystrokeCount
        keystrokesNeeded
      }
    }
    session(id: $sessionId) {
      keystrokeCount
    }
  }
`);

interface Props {
  userId: string;
  sessionId: string;
  /** Why the previous attempt enrolled no keystrokes, or "" if it enrolled some. */
  failureMessage: string;
  onMoreNeeded(failureMessage: string): void;
  onDone(): void;
}

export function EnrollStep({ userId, sessionId, failureMessage, onMoreNeeded, onDone }: Props): VNode {
  const field = useRecordedField(userId, sessionId);
  const progress = useLoad(() => sendRequest(PROGRESS_QUERY, { userId, sessionId }), [field.version]);
  const { keystrokeCount: enrolledCount = 0, keystrokesNeeded: neededCount } = progress.data?.user?.enrollment ?? {};
  const typedCount = progress.data?.session?.keystrokeCount ?? 0;
  const enrollAction = useAction(async () => {
    await field.closeSession();
    await sendRequest(ENROLL_MUTATION, { id: sessionId, supervised: true });
    const state = (await sendRequest(PROGRESS_QUERY, { userId, sessionId })).user?.enrollment;
    if (state?.enough) onDone();
    else onMoreNeeded(state?.keystrokeCount === enrolledCount ? await explainEnrollmentFailure(sessionId) : "");
  });
  return (
    <Card title="Type a few paragraphs" hint="Write as you normally would, in your own words. Mistakes are fine.">
      {failureMessage && (
        <p class="notice attention" role="alert">
          {failureMessage}
        </p>
      )}
      {enrolledCount > 0 && (
        <p class="notice">
          {formatCount(enrolledCount, "keystroke")} enrolled so far. Type some more for a firm finding.
        </p>
      )}
      <RecordedTextarea label="Describe your journey to work, or a meal that you remember" field={field} />
      <div class="stack tight">
        <progress
          aria-label="Typing towards enrolment"
          value={enrolledCount + typedCount}
          max={enrolledCount + (neededCount ?? 1)}
        />
        <p class="muted small">{formatProgress(typedCount, neededCount)}</p>
      </div>
      <ErrorNotice error={progress.error} onRetry={progress.reload} />
      <div class="row">
        <ActionButton action={enrollAction} class="primary">
          Enrol my typing
        </ActionButton>
        {enrolledCount > 0 && <button onClick={onDone}>Go on with what is enrolled</button>}
      </div>
    </Card>
  );
}

function formatProgress(typedCount: number, neededCount?: number): string {
  if (neededCount === undefined) return "The bar fills as you type.";
  return typedCount >= neededCount
    ? "That should be enough. Enrol it now."
    : `About ${formatCount(neededCount - typedCount, "more keystroke")} to go.`;
}

async function explainEnrollmentFailure(id: string): Promise<string> {
  const { reasons } = (await sendRequest(VERIFICATION_QUERY, { id })).verification;
  const causes = reasons.filter(({ code }) => code !== "NOT_ENROLLED").map(({ message }) => message);
  return [
    "That typing couldn't be used.",
    ...causes,
    "Type some sentences again, on a real keyboard or in another browser.",
  ].join(" ");
}
