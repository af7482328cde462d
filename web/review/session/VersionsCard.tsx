import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { FindingBadges } from "../components/FindingBadges.js";
import { FINDING_SUMMARY_FRAGMENT } from "../messages/finding.js";
import { formatDateTime } from "../messages/format.js";
import { AnalysisStatus } from "../queue/AnalysisStatus.js";

const VERSIONS_QUERY = graphql(
  `
    query Versions($id: ID!, $verify: Boolean!, $readText: Boolean!) {
      session(id: $id) {
        analysisState @include(if: $verify)
        versions {
          number
          closedAt
          finalText @include(if: $readText)
          verification @include(if: $verify) {
            ...FindingSummary
          }
        }
      }
    }
  `,
  [FINDING_SUMMARY_FRAGMENT],
);

type Version = NonNullable<ResultOf<typeof VERSIONS_QUERY>["session"]>["versions"][number];

const HINT = "This work was revised after it was handed in. The rest of this page is about the latest version.";

export function VersionsCard({ sessionId }: { sessionId: string }): VNode {
  const { verify, readText } = useViewer().can;
  return (
    <Card title="Versions" hint={HINT} class="page-breakable">
      <AsyncContent state={useQuery(VERSIONS_QUERY, { id: sessionId, verify, readText })} subject="the versions">
        {({ session }) => (
          <>
            <ol class="versions">
              {session?.versions.map((version) => (
                <VersionItem key={version.number} version={version} />
              ))}
            </ol>
            <AnalysisStatus
              sessionId={sessionId}
              state={session?.analysisState}
              hasResult={session?.versions.every(({ verification }) => verification !== null) ?? true}
            />
          </>
        )}
      </AsyncContent>
    </Card>
  );
}

function VersionItem({ version: { number, closedAt, finalText, verification } }: { version: Version }): VNode {
  return (
    <li class="stack tight">
      <div class="row">
        <h3>Version {number}</h3>
        {verification && <FindingBadges verification={verification} />}
        {verification === null && closedAt && <span class="muted">No finding yet</span>}
        <span class="muted small">{closedAt ? `Handed in ${formatDateTime(closedAt)}` : "Still being written"}</span>
      </div>
      {finalText && (
        <details>
          <summary>Text of version {number}</summary>
          <p class="prose" dir="auto">
            {finalText}
          </p>
        </details>
      )}
    </li>
  );
}
