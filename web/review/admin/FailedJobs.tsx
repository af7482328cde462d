import type { VNode } from "preact";
import { graphql } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { usePolling } from "../api/use-polling.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { SessionLink } from "../components/links.js";
import { Table } from "../components/Table.js";
import { formatCount, formatDateTime } from "../messages/format.js";

const WORK_QUERY = graphql(`
  query BackgroundWork {
    backgroundWork {
      pendingSessionCount
      failedSessions {
        damaged
        message
        attemptCount
        failedAt
        session {
          id
          title
        }
      }
      failedJobs {
        queue
        message
        attemptCount
        attemptedAt
        retryAt
      }
    }
  }
`);

const POLL_INTERVAL_MS = 10_000;

const QUEUE_LABELS: Partial<Record<string, string>> = {
  analyze: "Analysis",
  "analyze-large": "Analysis",
  webhook: "Webhook",
  "lti-score": "Gradebook",
  upkeep: "Upkeep",
};

export function FailedJobs(): VNode {
  const loadState = useQuery(WORK_QUERY, {});
  usePolling(loadState, POLL_INTERVAL_MS);
  return (
    <AsyncContent state={loadState} subject="the background work">
      {({ backgroundWork: { pendingSessionCount, failedSessions, failedJobs } }) => (
        <>
          <Card
            title="Sessions that couldn't be analysed"
            hint={`Waiting for analysis: ${formatCount(pendingSessionCount, "session")}. A failed one is retried by itself, and blocks no other.`}
          >
            {failedSessions.length === 0 ? (
              <Badge tone="good">None</Badge>
            ) : (
              <Table
                label="Failed sessions"
                class="list"
                rows={failedSessions}
                columns={[
                  {
                    title: "Session",
                    renderCell: ({ session }) => <SessionLink id={session.id} title={session.title} />,
                  },
                  {
                    title: "Cause",
                    renderCell: ({ message, damaged }) =>
                      damaged ? `${message} Restore a backup, or erase the session.` : message,
                  },
                  {
                    title: "Last tried",
                    renderCell: ({ failedAt, attemptCount }) =>
                      `${formatDateTime(failedAt)} (${formatCount(attemptCount, "attempt")})`,
                    class: "small",
                  },
                ]}
              />
            )}
          </Card>
          <Card
            title="Deliveries and other jobs"
            hint="The latest 100 whose last attempt failed, from the past seven days."
          >
            {failedJobs.length === 0 ? (
              <Badge tone="good">None</Badge>
            ) : (
              <Table
                label="Failed jobs"
                class="list"
                rows={failedJobs}
                columns={[
                  { title: "Job", renderCell: ({ queue }) => QUEUE_LABELS[queue] ?? queue },
                  { title: "Cause", renderCell: ({ message }) => message },
                  {
                    title: "Last tried",
                    renderCell: ({ attemptedAt, attemptCount }) =>
                      `${formatDateTime(attemptedAt)} (${formatCount(attemptCount, "attempt")})`,
                    class: "small",
                  },
                  {
                    title: "Next try",
                    renderCell: ({ retryAt }) => (retryAt ? formatDateTime(retryAt) : "No more"),
                    class: "small",
                  },
                ]}
              />
            )}
          </Card>
        </>
      )}
    </AsyncContent>
  );
}
