import type { VNode } from "preact";
import { Card } from "../components/Card.js";
import { DescriptionList } from "../components/DescriptionList.js";
import { formatDateTime } from "../messages/format.js";
import { DECISION_LABELS } from "../messages/labels.js";
import { DecisionForm, type DecisionProps } from "./DecisionForm.js";
import { DecisionHistory } from "./DecisionHistory.js";
import { getReviewInForce, type Session, type Verification } from "./session.js";

function describeChangeSinceReview(session: Session, verification?: Verification | null): string {
  const { needsALook, replies, versions } = session;
  const review = getReviewInForce(session);
  if (!review) return "";
  const hasFindingChanged = review.finding && verification && review.finding.kind !== verification.finding.kind;
  const changes = [
    replies?.at(-1)?.reviewNumber === review.number && "The student has replied since this decision.",
    review.version !== versions.at(-1)?.number &&
      `This decision is about version ${review.version}, which has since been revised.`,
    hasFindingChanged && `When it was decided, the finding was “${review.finding?.label}”.`,
  ].filter(Boolean);
  if (!needsALook) return changes.join(" ");
  return `This needs a look again. ${changes.join(" ") || "The evidence has changed since this decision."}`;
}

export function DecisionCard(props: DecisionProps): VNode {
  const { session, verification } = props;
  const { reviews = [], versions } = session;
  const review = getReviewInForce(session);
  const changeNotice = describeChangeSinceReview(session, verification);
  return (
    <Card title="Decision">
      {changeNotice && <p class="notice small">{changeNotice}</p>}
      <div class="screen-only stack">
        <DecisionForm {...props} />
        {reviews.length > 0 && <DecisionHistory reviews={reviews} hasVersions={versions.length > 1} />}
      </div>
      <div class="print-only">
        <DescriptionList
          class="description-list"
          entries={{
            Decision: review ? DECISION_LABELS[review.decision] : "None has been recorded.",
            By: review && `${review.reviewerName}, ${formatDateTime(review.reviewedAt)}`,
            "Finding at the time": review?.finding?.label,
            Note: review?.note || null,
          }}
        />
      </div>
    </Card>
  );
}
