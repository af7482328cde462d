import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf, type Enum } from "../api/graphql.js";
import { loadAllPages, type PageLoader } from "../api/pagination.js";
import { Card } from "../components/Card.js";
import { EmptyState } from "../components/EmptyState.js";
import { ExportButton } from "../components/ExportButton.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { SearchField } from "../components/SearchField.js";
import { Select } from "../components/Select.js";
import { Table } from "../components/Table.js";
import { formatDateTime } from "../messages/format.js";
import { buildHref, parseRoute, updateRouteQuery, useRoute } from "../shell/route.js";

const AUDIT_QUERY = graphql(`
  query AuditLog($filter: AuditFilter, $first: Int!, $after: String) {
    auditLog(filter: $filter, first: $first, after: $after) {
      totalCount
      pageInfo {
        endCursor
        hasNextPage
      }
      nodes {
        at
        actorId
        actorName
        action
        userId
        sessionId
        courseId
        detail
      }
    }
  }
`);

type Entry = ResultOf<typeof AUDIT_QUERY>["auditLog"]["nodes"][number];

const ACTION_LABELS: Record<Enum<"AuditAction">, string> = {
  VIEWED_RESULT: "Viewed a finding",
  VIEWED_TEXT: "Viewed text",
  IDENTIFIED: "Ranked students",
  DECIDED: "Decided or marked",
  ENROLLED: "Enrolled",
  UNENROLLED: "Un-enrolled",
  CONSENTED: "Agreed to recording",
  WITHDREW: "Declined recording",
  REPLIED: "Replied",
  EXPORTED: "Exported",
  ERASED: "Erased",
  CONFIGURED: "Changed a setting",
  SIGNED_IN: "Signed in",
};

/** The filter is in the route's query string. */
function readFilter(): { action: Enum<"AuditAction"> | null; userId: string | null; actorId: string | null } {
  const { query } = parseRoute();
  const action = query.get("action") ?? "";
  return {
    action: Object.hasOwn(ACTION_LABELS, action) ? (action as Enum<"AuditAction">) : null,
    userId: query.get("userId")?.trim() || null,
    actorId: query.get("actorId"),
  };
}

const loadPage: PageLoader<Entry> = async (page) =>
  (await sendRequest(AUDIT_QUERY, { filter: readFilter(), ...page })).auditLog;

function renderSubjectCell({ userId, sessionId, courseId, detail }: Entry): VNode {
  const parts = { Person: userId, Session: sessionId, Course: courseId };
  return (
    <>
      {Object.entries(parts).map(
        ([name, id]) =>
          id && (
            <div key={name}>
              <span class="muted">{name}</span> <bdi>{id}</bdi>
            </div>
          ),
      )}
      {detail && <div class="muted">{detail}</div>}
    </>
  );
}

export function AuditLog(): VNode {
  const { query } = useRoute();
  const filter = readFilter();
  return (
    <Card
      title="Who did what"
      hint="Entries can't be changed. An erased person appears under a pseudonym. Choose a name to see only their actions."
    >
      <div class="toolbar">
        <SearchField
          label="About the person"
          placeholder="Their exact ID"
          value={query.get("userId") ?? ""}
          onChange={(userId) => updateRouteQuery({ userId })}
        />
        <Select<string>
          label="Action"
          value={filter.action ?? ""}
          options={{ "": "Any", ...ACTION_LABELS }}
          onChange={(action) => updateRouteQuery({ action })}
        />
        {filter.actorId && <button onClick={() => updateRouteQuery({ actorId: "" })}>Show everybody's actions</button>}
        <ExportButton name="audit log" loadRows={() => loadAllPages(loadPage)} />
      </div>
      <PaginatedList
        noun="record"
        loadPage={loadPage}
        dependencies={filter}
        emptyState={<EmptyState title="No entries match">Try another person or action.</EmptyState>}
      >
        {(entries) => (
          <Table<Entry>
            label="Audit log"
            class="list"
            rows={entries}
            columns={[
              { title: "When", renderCell: ({ at }) => formatDateTime(at), class: "small nowrap" },
              {
                title: "Who",
                renderCell: ({ actorId, actorName }) => (
                  <a dir="auto" href={`${buildHref("admin", "audit")}?${new URLSearchParams({ actorId })}`}>
                    {actorName}
                  </a>
                ),
              },
              { title: "Did", renderCell: ({ action }) => ACTION_LABELS[action], class: "nowrap" },
              { title: "About", renderCell: renderSubjectCell, class: "small" },
            ]}
          />
        )}
      </PaginatedList>
    </Card>
  );
}
