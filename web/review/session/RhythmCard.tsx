import type { VNode } from "preact";
import { graphql } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { TIMING_FRAGMENT, TimingChart, TimingLegend } from "./TimingChart.js";

const EVIDENCE_FRAGMENT = graphql(`
  fragment Evidence on EvidenceBothWays {
    for {
      label
      observedMs
      personMs
      populationMs
    }
    against {
      label
      observedMs
      personMs
      populationMs
    }
  }
`);

const RHYTHM_QUERY = graphql(
  `
    query Rhythm($id: ID!) {
      verification(sessionId: $id) {
        rhythm {
          holds {
            ...Timing
          }
          latencies {
            ...Timing
          }
        }
        explanation {
          words {
            ...Evidence
          }
          digraphs {
            ...Evidence
          }
          keys {
            ...Evidence
          }
        }
      }
    }
  `,
  [TIMING_FRAGMENT, EVIDENCE_FRAGMENT],
);

const EVIDENCE_KINDS = [
  ["words", "Words"],
  ["digraphs", "Pairs"],
  ["keys", "Keys"],
] as const;

const HINT =
  "The closer each dot is to its ring, the more this session is like the student. Times are in thousandths of a second.";

/** Not printed: the student may receive the report, and a profile's timings would help an impostor imitate it. */
export function RhythmCard({ sessionId }: { sessionId: string }): VNode {
  return (
    <Card title="Rhythm" hint={HINT} class="screen-only">
      <AsyncContent state={useQuery(RHYTHM_QUERY, { id: sessionId })} subject="the rhythm">
        {({ verification: { rhythm, explanation } }) => (
          <>
            <TimingLegend />
            <div class="columns">
              <TimingChart title="How long each key is held" rows={rhythm?.holds ?? []} />
              <TimingChart title="From one key to the next" rows={rhythm?.latencies ?? []} />
            </div>
            {explanation && (
              <details>
                <summary>What weighed most, for and against</summary>
                <div class="columns">
                  {EVIDENCE_KINDS.flatMap(([kind, name]) => [
                    <TimingChart
                      key={`${kind} for`}
                      title={`${name} most like the student`}
                      rows={explanation[kind].for}
                    />,
                    <TimingChart
                      key={`${kind} against`}
                      title={`${name} least like the student`}
                      rows={explanation[kind].against}
                    />,
                  ])}
                </div>
              </details>
            )}
          </>
        )}
      </AsyncContent>
    </Card>
  );
}
