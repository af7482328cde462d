import type { VNode } from "preact";
import { FindingBadges } from "../components/FindingBadges.js";
import { FINDING_GUIDANCE } from "../messages/finding.js";
import { CoverageBar } from "./CoverageBar.js";
import { ErrorRates } from "./ErrorRates.js";
import type { Verification } from "./session.js";

export function VerdictCard({ verification }: { verification: Verification }): VNode {
  const { finding, coverage, reasons } = verification;
  const { tone, advice, statedReasons = [], explanations = [] } = FINDING_GUIDANCE[finding.kind];
  const otherReasons = reasons.filter(({ code }) => !statedReasons.includes(code));
  return (
    <section class={`card verdict tone-${tone}`} aria-label="Finding">
      <div class="headline stack tight" aria-live="polite">
        <FindingBadges verification={verification} />
        <h2>{finding.message}</h2>
        <p>{advice}</p>
      </div>
      {coverage && <CoverageBar coverage={coverage} />}
      <div class="verdict-details">
        <ErrorRates verification={verification} />
        <BulletList title="Innocent explanations" items={explanations} />
        <BulletList title="Bear in mind" items={otherReasons.map(({ message }) => message)} />
      </div>
    </section>
  );
}

function BulletList({ title, items }: { title: string; items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      <ul>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </div>
  );
}
