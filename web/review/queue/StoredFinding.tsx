import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { FindingBadges } from "../components/FindingBadges.js";
import { FINDING_SUMMARY_FRAGMENT } from "../messages/finding.js";
import { AnalysisStatus } from "./AnalysisStatus.js";

export const STORED_FINDING_FRAGMENT = graphql(
  `
    fragment StoredFinding on Session {
      id
      analysisState @include(if: $verify)
      hasFlaggedEarlierVersion @include(if: $verify)
      result @include(if: $verify) {
        current
        verification {
          ...FindingSummary
        }
      }
    }
  `,
  [FINDING_SUMMARY_FRAGMENT],
);

interface Props {
  session: ResultOf<typeof STORED_FINDING_FRAGMENT>;
}

/** Shows a session's stored finding, which lists use because it needs no analysis. */
export function StoredFinding({ session: { id, result, analysisState, hasFlaggedEarlierVersion } }: Props): VNode {
  // The two fields are separate reads, so `result` may be older than `analysisState`.
  const state = analysisState === "UP_TO_DATE" && result?.current === false ? "PENDING" : analysisState;
  return (
    <>
      {result && <FindingBadges verification={result.verification} />}{" "}
      <AnalysisStatus sessionId={id} state={state} hasResult={Boolean(result)} />
      {hasFlaggedEarlierVersion && <div class="muted small">An earlier version needed a look</div>}
    </>
  );
}
