import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { buildTrialId, generateRandomName } from "./trial.js";

const CONSENT_QUERY = graphql(`
  query TrialConsent($userId: ID!) {
    consent(userId: $userId) {
      mayRecord
      notice {
        text
        version
      }
    }
  }
`);

const RECORD_CONSENT_MUTATION = graphql(`
  mutation Agree($input: ConsentInput!) {
    recordConsent(input: $input) {
      state
    }
  }
`);

export function Introduction({ onStart }: { onStart(trial: string): void }): VNode {
  const trial = useMemo(generateRandomName, []);
  const userId = buildTrialId(trial);
  return (
    <Card title="It takes about five minutes">
      <p>
        Type a few paragraphs, so that Keywitness learns your rhythm. Then hand the keyboard to somebody else, and watch
        the finding as they type.
      </p>
      <p class="muted">
        What you both type, and its timing, is stored on this server under a made-up name until it is erased. Use a real
        keyboard, and type nothing private.
      </p>
      <AsyncContent state={useQuery(CONSENT_QUERY, { userId })} subject="your institution's notice">
        {({ consent }) => <ConsentPrompt userId={userId} consent={consent} onStart={() => onStart(trial)} />}
      </AsyncContent>
    </Card>
  );
}

interface Props {
  userId: string;
  consent: ResultOf<typeof CONSENT_QUERY>["consent"];
  onStart(): void;
}

function ConsentPrompt({ userId, consent: { mayRecord, notice }, onStart }: Props): VNode {
  const startAction = useAction(async () => {
    if (!mayRecord)
      await sendRequest(RECORD_CONSENT_MUTATION, { input: { userId, given: true, noticeVersion: notice?.version } });
    onStart();
  });
  return (
    <>
      {notice && (
        <div class="notice stack tight">
          <h3>Your institution's notice, for everybody who will type</h3>
          <p class="preserve-whitespace">{notice.text}</p>
        </div>
      )}
      <div class="row">
        <ActionButton action={startAction} class="primary">
          {mayRecord ? "Start" : "Agree and start"}
        </ActionButton>
      </div>
    </>
  );
}
