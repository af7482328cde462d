import { min } from "d3-array";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { hasReason } from "../messages/finding.js";
import { formatNumber } from "../messages/format.js";
import type { Passage, Verification } from "./session.js";

/** Rates are shown as a count out of this. The server reports no rate below 1 in 1,000. */
const SAMPLE_SIZE = 1000;
const DOT_COLUMN_COUNT = 50;
const DOT_ROW_COUNT = SAMPLE_SIZE / DOT_COLUMN_COUNT;

const UNTYPED_TEXT_REASONS = ["TEXT_NOT_TYPED", "LARGE_PASTE", "RECORDING_DECLINED", "RECORDING_UNAVAILABLE"] as const;

const GENUINE_WORDING = {
  population: "that students typed themselves",
  outcome: "at least this unlike their usual typing",
};
const IMPOSTOR_WORDING = { population: "typed by somebody else", outcome: "at least this much like the student" };

export function ErrorRates({ verification }: { verification: Verification }): VNode | null {
  const { errorRates, passages } = verification;
  const { kind } = verification.finding;
  // The error rates were measured on human typing and don't apply to scripted or replayed input. Beside
  // uncheckable work, the rates of a small remainder would be read as a judgment of the whole.
  if (!errorRates || kind === "UNUSUAL_TIMINGS" || kind === "UNCHECKABLE") return null;
  const hasUntypedText = UNTYPED_TEXT_REASONS.some((reason) => hasReason(verification, reason));
  // The rates belong to the rhythm's verdict, which can be MATCH even if untyped text keeps the session from matching.
  const { verdict } = passages.length === 1 ? passages[0] : verification;
  return (
    <div class="stack tight">
      <h3>How sure is this?</h3>
      {hasUntypedText && <p>The rhythm speaks only for the typing that was recorded.</p>}
      {kind === "PARTIAL_MISMATCH" ? (
        <PassageErrorRate passages={passages} />
      ) : (
        <>
          {verdict !== "MATCH" && (
            <Frequency rate={errorRates.falseMismatch} {...GENUINE_WORDING} hasIconArray={verdict === "MISMATCH"} />
          )}
          {verdict !== "MISMATCH" && (
            <Frequency rate={errorRates.falseMatch} {...IMPOSTOR_WORDING} hasIconArray={verdict === "MATCH"} />
          )}
        </>
      )}
      <p class="muted small">
        This is an estimate from research volunteers' typing. It is not the chance that this student did anything wrong.
      </p>
    </div>
  );
}

/** Shows the lowest passage rate. The whole text may match, so its rates would seem to contradict the finding. */
function PassageErrorRate({ passages }: { passages: Passage[] }): VNode {
  const rate = min(passages, ({ errorRates }) => errorRates?.falseMismatch);
  return (
    <>
      {rate !== undefined && (
        <Frequency
          rate={rate}
          population={`of that length ${GENUINE_WORDING.population}`}
          outcome={GENUINE_WORDING.outcome}
          hasIconArray={false}
        />
      )}
      <p>A long text has many parts, so one stands out by chance more often than that. Its edges are approximate.</p>
    </>
  );
}

interface FrequencyProps {
  rate: number;
  population: string;
  outcome: string;
  hasIconArray: boolean;
}

function Frequency({ rate, population, outcome, hasIconArray }: FrequencyProps): VNode {
  const expectedCount = Math.max(1, Math.round(rate * SAMPLE_SIZE));
  return (
    <>
      <p>
        Of {formatNumber(SAMPLE_SIZE)} pieces {population}, <strong>about {formatNumber(expectedCount)}</strong> would
        look {outcome}.
      </p>
      {hasIconArray && <IconArray markedCount={expectedCount} />}
    </>
  );
}

/** Draws `SAMPLE_SIZE` dots and highlights `markedCount` of them. */
function IconArray({ markedCount }: { markedCount: number }): VNode {
  const patternId = useId();
  return (
    <svg class="icon-array" viewBox={`0 0 ${DOT_COLUMN_COUNT} ${DOT_ROW_COUNT}`} aria-hidden="true">
      <pattern id={patternId} width="1" height="1" patternUnits="userSpaceOnUse">
        <circle cx="0.5" cy="0.5" r="0.22" />
      </pattern>
      <rect width={DOT_COLUMN_COUNT} height={DOT_ROW_COUNT} fill={`url(#${patternId})`} />
      {Array.from({ length: markedCount }, (_, index) => (
        <circle
          key={index}
          class="marked"
          cx={(index % DOT_COLUMN_COUNT) + 0.5}
          cy={Math.floor(index / DOT_COLUMN_COUNT) + 0.5}
          r="0.5"
        />
      ))}
    </svg>
  );
}
