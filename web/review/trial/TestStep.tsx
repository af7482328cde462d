import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { useLoad } from "../api/use-load.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { EmptyState } from "../components/EmptyState.js";
import { VERIFICATION_QUERY } from "../session/session.js";
import { VerdictCard } from "../session/VerdictCard.js";
import { RecordedTextarea } from "./RecordedTextarea.js";
import { useRecordedField } from "./use-recorded-field.js";

export function TestStep({ userId, sessionId, onDone }: { userId: string; sessionId: string; onDone(): void }): VNode {
  const field = useRecordedField(userId, sessionId);
  const finishAction = useAction(() => field.closeSession().then(onDone));
  return (
    <>
      <Card
        title="Now let somebody else type"
        hint="Or type again yourself. The finding firms up after a few sentences."
      >
        <RecordedTextarea label="Write about your plans for the weekend" field={field} />
        <div class="row">
          <ActionButton action={finishAction} class="primary">
            Finish
          </ActionButton>
        </div>
      </Card>
      {field.version > 0 ? (
        <TrialVerdict sessionId={sessionId} version={field.version} />
      ) : (
        <EmptyState title="No finding yet">It appears here as soon as somebody types.</EmptyState>
      )}
    </>
  );
}

export function TrialVerdict({ sessionId, version }: { sessionId: string; version?: number }): VNode {
  return (
    <AsyncContent
      state={useLoad(() => sendRequest(VERIFICATION_QUERY, { id: sessionId }), [version])}
      subject="the finding"
    >
      {({ verification }) => (
        <>
          <VerdictCard verification={verification} />
          <p class="muted small">In this trial, “the student” is the first typist.</p>
        </>
      )}
    </AsyncContent>
  );
}
