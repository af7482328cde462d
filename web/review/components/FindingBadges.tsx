import type { VNode } from "preact";
import { FINDING_GUIDANCE, type FindingSummary, formatLargePaste } from "../messages/finding.js";
import { Badge } from "./Badge.js";

/** Shows a finding's label, with any large paste beside it. */
export function FindingBadges({ verification }: { verification: FindingSummary }): VNode {
  const { kind, label } = verification.finding;
  const largePaste = formatLargePaste(verification);
  return (
    <span class="badges">
      <Badge tone={FINDING_GUIDANCE[kind].tone}>{label}</Badge>{" "}
      {largePaste && <Badge tone="external">{largePaste}</Badge>}
    </span>
  );
}
