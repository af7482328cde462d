import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { loadAllSlices } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import type { KeystrokeRanges } from "./highlights.js";
import { ReplayPlayer } from "./ReplayPlayer.js";
import type { Session } from "./session.js";

const STEPS_QUERY = graphql(`
  query Steps($id: ID!, $first: Int!, $offset: Int!) {
    session(id: $id) {
      composition {
        steps(first: $first, offset: $offset) {
          time
          position
          removed
          text
          origin
          keystroke
          survives
        }
      }
    }
  }
`);

export function TimelineCard({ session, ranges }: { session: Session; ranges?: KeystrokeRanges }): VNode {
  const { id, batchCount, closedAt } = session;
  const loadState = useLoad(
    () =>
      loadAllSlices(
        async (slice) => (await sendRequest(STEPS_QUERY, { id, ...slice })).session?.composition.steps ?? [],
      ),
    [batchCount, closedAt],
  );
  return (
    <Card title="Timeline" hint="How the text grew, in characters. A break counts as one minute at most.">
      <AsyncContent state={loadState} subject="the timeline">
        {(steps) =>
          steps.length > 0 ? (
            <ReplayPlayer steps={steps} ranges={ranges} />
          ) : (
            <p class="muted">No writing was recorded, so there is nothing to replay.</p>
          )
        }
      </AsyncContent>
    </Card>
  );
}
