import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { loadAllSlices } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { DescriptionList } from "../components/DescriptionList.js";
import { formatPercent } from "../messages/format.js";
import { ORIGIN_LABELS } from "../messages/labels.js";
import { HighlightLegend } from "./HighlightLegend.js";
import { buildHighlightRuns, HIGHLIGHT_LABELS, type KeystrokeRanges } from "./highlights.js";
import type { Session } from "./session.js";

const SPANS_QUERY = graphql(`
  query Spans($id: ID!, $first: Int!, $offset: Int!) {
    session(id: $id) {
      composition {
        spans(first: $first, offset: $offset) {
          from
          to
          origin
          keystroke
          lastKeystroke
        }
      }
    }
  }
`);

/** Runs with fewer characters get no visible label, because that many labels would make the text unreadable. */
const MIN_LABELED_CHARACTER_COUNT = 40;

interface Props {
  session: Session;
  ranges?: KeystrokeRanges;
}

export function TextCard({ session, ranges }: Props): VNode {
  const { text, shares } = session.composition;
  const nonzeroShares = shares.filter(({ share }) => share > 0);
  return (
    <Card title="The text" class="page-breakable">
      {nonzeroShares.length > 0 && (
        <DescriptionList
          class="statistics"
          entries={Object.fromEntries(
            nonzeroShares.map(({ origin, share }) => [ORIGIN_LABELS[origin], formatPercent(share)]),
          )}
        />
      )}
      {text === undefined && <p class="muted">Your key doesn't show what students wrote.</p>}
      {text === "" && <p class="muted">There is no text in this session.</p>}
      {text && <HighlightedText sessionId={session.id} text={text} ranges={ranges} />}
    </Card>
  );
}

function HighlightedText({
  sessionId,
  text,
  ranges,
}: {
  sessionId: string;
  text: string;
  ranges?: KeystrokeRanges;
}): VNode {
  const loadState = useLoad(async () => {
    const spans = await loadAllSlices(
      async (slice) => (await sendRequest(SPANS_QUERY, { id: sessionId, ...slice })).session?.composition.spans ?? [],
    );
    return { text, spans };
  }, [text]);
  return (
    <AsyncContent state={loadState} subject="the text">
      {({ text, spans }) => {
        const runs = buildHighlightRuns(spans, ranges);
        return (
          <>
            {runs.length > 1 && <HighlightLegend runs={runs} />}
            <div
              class={`prose essay ${runs.length === 1 ? "uniform" : ""}`}
              dir="auto"
              tabindex={0}
              role="group"
              aria-label="What was written"
            >
              {runs.map(({ from, to, highlight }) => (
                <span
                  key={from}
                  class={`highlighted-text ${to - from < MIN_LABELED_CHARACTER_COUNT ? "short" : ""}`}
                  data-highlight={highlight}
                  data-label={HIGHLIGHT_LABELS[highlight]}
                  title={HIGHLIGHT_LABELS[highlight]}
                >
                  {text.slice(from, to)}
                </span>
              ))}
            </div>
          </>
        );
      }}
    </AsyncContent>
  );
}
