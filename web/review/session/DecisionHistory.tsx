import type { VNode } from "preact";
import { formatDateTime } from "../messages/format.js";
import { DECISION_LABELS } from "../messages/labels.js";
import type { Review } from "./session.js";

/** Lists `reviews`, the latest first. The last of them is in force. */
export function DecisionHistory({ reviews, hasVersions }: { reviews: Review[]; hasVersions: boolean }): VNode {
  return (
    <section class="stack tight" aria-label="Saved decisions">
      <h3>Saved decisions</h3>
      <ol class="decision-history" reversed>
        {[...reviews].reverse().map((review, index) => (
          <li key={review.number} class="stack tight">
            <p>
              <strong>{DECISION_LABELS[review.decision]}</strong>
              {index > 0 && <span class="muted small"> superseded</span>}
            </p>
            {review.note && (
              <p class="preserve-whitespace" dir="auto">
                {review.note}
              </p>
            )}
            <p class="muted small">
              {review.reviewerName}, {formatDateTime(review.reviewedAt)}
              {hasVersions && `, on version ${review.version}`}.
              {review.finding && ` The finding was “${review.finding.label}”.`}
              {review.released && " The student was allowed to see it."}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
