import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useSubscription } from "../api/use-subscription.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { formatCount } from "../messages/format.js";

const TRUST_SUBSCRIPTION = graphql(`
  subscription Trust($id: ID!) {
    trust(sessionId: $id) {
      level
      alarm
      alarmCount
      keystrokeCount
      weighedCount
    }
  }
`);

type Trust = NonNullable<ResultOf<typeof TRUST_SUBSCRIPTION>["trust"]>;

const HINT = "Follows the latest typing. It is a prompt to look, not a finding.";

export function TrustCard({ sessionId, onRefresh }: { sessionId: string; onRefresh(): void }): VNode {
  const { data, error, retry } = useSubscription(TRUST_SUBSCRIPTION, { id: sessionId }, onRefresh);
  return (
    <Card title="Being written now" hint={HINT} class="screen-only">
      <ErrorNotice error={error} onRetry={retry} />
      {!data && !error && <p class="muted">Connecting…</p>}
      {data &&
        (data.trust?.weighedCount ? (
          <TrustLevel trust={data.trust} />
        ) : (
          <p class="muted">
            There is no level yet. It needs enrolled work by this student, and a few words typed on a keyboard.
          </p>
        ))}
      <div class="row">
        <button onClick={onRefresh}>Bring the rest of this page up to date</button>
      </div>
    </Card>
  );
}

/** Shows `level` as a bar with no number, because a number would be mistaken for a probability. */
function TrustLevel({ trust: { level, alarm, alarmCount, keystrokeCount } }: { trust: Trust }): VNode {
  return (
    <div class="stack tight">
      <p role="status">
        {alarm ? (
          <Badge tone="attention">The rhythm has changed</Badge>
        ) : (
          <Badge tone="good">No change of rhythm noticed</Badge>
        )}
      </p>
      <progress class={alarm ? "alarm" : ""} aria-label="Trust level" value={level} max={1} />
      <div class="row space-between muted small">
        <span>Unlike their typing</span>
        <span>Like their typing</span>
      </div>
      <p class="muted small">
        {formatCount(keystrokeCount, "keystroke")} so far.
        {alarmCount > 0 && ` A change was noticed ${formatCount(alarmCount, "time")}.`}
      </p>
    </div>
  );
}
