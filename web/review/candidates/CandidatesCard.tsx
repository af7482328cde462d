import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Enum } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { Disclosure } from "../components/Disclosure.js";
import { EmptyState } from "../components/EmptyState.js";
import { Select } from "../components/Select.js";
import { formatCount, formatNumber, getDisplayName } from "../messages/format.js";
import { type Authorship, AUTHORSHIP_QUERY, RANKS_QUERY } from "./authorship.js";
import { Ranking } from "./Ranking.js";

const METHOD_LABELS: Record<Enum<"Method">, string> = {
  LIKELIHOOD: "Likelihood (more accurate)",
  CONTEXT_TREE: "Context tree",
};
/** The candidates that are shown at first. Each request for more multiplies their number by `factor`. */
const CANDIDATE_COUNT = { initial: 10, factor: 5 };

interface Props {
  sessionId: string;
  /** The session's claimed user. */
  userId: string;
}

/** The ranking names other students, so it is loaded only on request and is never printed. */
export function CandidatesCard(props: Props): VNode {
  return (
    <Card
      title="Whose typing is closest?"
      hint="Somebody always comes first, even when the typist isn't enrolled at all."
      class="screen-only"
    >
      <Disclosure showLabel="Compare with other students" hideLabel="Hide the comparison">
        <Comparison {...props} />
      </Disclosure>
    </Card>
  );
}

function Comparison(props: Props): VNode {
  const [method, setMethod] = useState<Enum<"Method">>("LIKELIHOOD");
  return (
    <>
      <div class="toolbar">
        <Select label="Rank by" value={method} options={METHOD_LABELS} onChange={setMethod} />
      </div>
      <ComparisonResult key={method} {...props} method={method} />
    </>
  );
}

function ComparisonResult({ sessionId, userId, method }: Props & { method: Enum<"Method"> }): VNode {
  const [first, setFirst] = useState(CANDIDATE_COUNT.initial);
  return (
    <AsyncContent state={useQuery(AUTHORSHIP_QUERY, { id: sessionId, method, first })} subject="the comparison">
      {({ authorship }) =>
        authorship.candidates.length === 0 ? (
          <EmptyState title="Nothing could be compared">
            This needs more typing in the session, and students with enrolled work.
          </EmptyState>
        ) : (
          <>
            <p>
              <strong>{formatConclusion(authorship)}</strong> It was compared with{" "}
              {formatCount(authorship.candidateCount, "enrolled student")}.
            </p>
            {authorship.passages.length > 1 && <PassageList passages={authorship.passages} />}
            <Ranking sessionId={sessionId} userId={userId} method={method} candidates={authorship.candidates}>
              {authorship.candidates.length < authorship.candidateCount && (
                <div class="row">
                  {!authorship.candidates.some(({ user }) => user.id === userId) && (
                    <OwnRank
                      sessionId={sessionId}
                      userId={userId}
                      method={method}
                      candidateCount={authorship.candidateCount}
                    />
                  )}
                  <button onClick={() => setFirst(authorship.candidates.length * CANDIDATE_COUNT.factor)}>
                    Show more students
                  </button>
                </div>
              )}
            </Ranking>
          </>
        )
      }
    </AsyncContent>
  );
}

/** Says where the session's own student comes, when that is below the candidates that are shown. */
function OwnRank({
  sessionId,
  userId,
  method,
  candidateCount,
}: Props & { method: Enum<"Method">; candidateCount: number }): VNode {
  return (
    <AsyncContent
      state={useQuery(RANKS_QUERY, { id: sessionId, method, first: candidateCount })}
      subject="this student's rank"
    >
      {({ authorship: { candidates } }) => {
        const own = candidates.find(({ user }) => user.id === userId);
        return (
          <strong>
            {own
              ? `This student is number ${formatNumber(own.rank)} of ${formatNumber(candidateCount)}.`
              : "This student has no enrolled typing to rank."}
          </strong>
        );
      }}
    </AsyncContent>
  );
}

function formatConclusion({ bestCandidate, candidates, passages }: Authorship): string {
  const name = getDisplayName(candidates[0].user);
  if (passages.length > 1) return "The rhythm changes along the way, so look at each part before the ranking.";
  if (bestCandidate === "PROBABLY_AUTHOR") return `The typing is closest to that of ${name}, and resembles it well.`;
  if (bestCandidate === "PROBABLY_NOT_AUTHOR")
    return "The typing resembles nobody here, not even the first in the list.";
  return "The typing doesn't point clearly to anybody.";
}

function PassageList({ passages }: Pick<Authorship, "passages">): VNode {
  return (
    <ul>
      {passages.map(({ from, to, author, attribution }) => {
        const unattributedText =
          attribution === "NOBODY_ENROLLED" ? "resemble nobody enrolled" : "point clearly to nobody";
        return (
          <li key={from}>
            Keystrokes {formatNumber(from + 1)} to {formatNumber(to)}{" "}
            {author ? `resemble the typing of ${getDisplayName(author)}` : unattributedText}.
          </li>
        );
      })}
    </ul>
  );
}
