import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "../../shared/api-error.js";
import { downloadFile } from "../../shared/download.js";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { ActionButton } from "../components/ActionButton.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { EmptyState } from "../components/EmptyState.js";
import { StudentLink } from "../components/links.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { SearchField } from "../components/SearchField.js";
import { formatCount, getDisplayName } from "../messages/format.js";
import { buildHref } from "../shell/route.js";

const PEOPLE_QUERY = graphql(`
  query People($search: String, $first: Int!, $after: String) {
    users(filter: { search: $search }, first: $first, after: $after) {
      totalCount
      pageInfo {
        endCursor
        hasNextPage
      }
      nodes {
        id
        name
        sessions(first: 0) {
          totalCount
        }
      }
    }
  }
`);

const EXPORT_QUERY = graphql(`
  query ExportPerson($userId: ID!) {
    exportUser(userId: $userId)
  }
`);

const ERASE_USER_MUTATION = graphql(`
  mutation ErasePerson($userId: ID!) {
    eraseUser(userId: $userId) {
      sessionsErased
    }
  }
`);

const ERASE_COURSEWORK_MUTATION = graphql(`
  mutation ErasePersonCoursework($userId: ID!) {
    eraseCoursework(userId: $userId)
  }
`);

/** Resolves to a sentence that says what was erased. A person whose typing was erased earlier may still have coursework. */
async function erasePerson(userId: string, includesCoursework: boolean): Promise<string> {
  const erasure = await sendRequest(ERASE_USER_MUTATION, { userId }).catch((error: unknown) => {
    if (includesCoursework && error instanceof ApiError && error.code === "NOT_FOUND") return null;
    throw error;
  });
  const sessions = formatCount(erasure?.eraseUser.sessionsErased ?? 0, "session");
  if (!includesCoursework) return `Erased ${sessions}.`;
  return `Erased ${sessions} and ${formatCount((await sendRequest(ERASE_COURSEWORK_MUTATION, { userId })).eraseCoursework, "submission")}.`;
}

function PersonActions({
  userId,
  name,
  onErased,
}: {
  userId: string;
  name: string;
  onErased(summary: string): void;
}): VNode {
  const [includesCoursework, setIncludesCoursework] = useState(false);
  const exportAction = useAction(async () => {
    const { exportUser } = await sendRequest(EXPORT_QUERY, { userId });
    downloadFile("keywitness-export.json", new Blob([JSON.stringify(exportUser)], { type: "application/json" }));
  });
  const coursework = includesCoursework
    ? "Their drafts, handed-in work and marks are erased too."
    : "Their handed-in work and marks are kept, with their name.";
  return (
    <div class="stack">
      <div class="row">
        <ActionButton action={exportAction}>Export all their data</ActionButton>
        <a href={`${buildHref("admin", "audit")}?${new URLSearchParams({ userId })}`}>Audit entries about them</a>
      </div>
      <label class="checkbox">
        <input
          type="checkbox"
          checked={includesCoursework}
          onChange={() => setIncludesCoursework(!includesCoursework)}
        />
        When erasing, include their work and marks
      </label>
      <ConfirmButton
        label="Erase person"
        warning={`This erases the typing, findings and decisions of ${name}, and can't be undone. ${coursework}`}
        onConfirm={() => erasePerson(userId, includesCoursework).then(onErased)}
      />
    </div>
  );
}

export function People(): VNode {
  const [search, setSearch] = useState("");
  const [summaries, setSummaries] = useState<string[]>([]);
  const addSummary = (summary: string): void => setSummaries([...summaries, summary]);
  const exactId = search.trim();
  const emptyState = (
    <>
      <EmptyState title={exactId ? "Nobody matches" : "Nobody yet"}>
        {exactId
          ? "Coursework or audit entries may still be held under this exact ID."
          : "People appear with a roster, or when they first type."}
      </EmptyState>
      {exactId && <PersonActions key={exactId} userId={exactId} name={`the ID “${exactId}”`} onErased={addSummary} />}
    </>
  );
  return (
    <Card title="Export or erase a person's data">
      <div class="toolbar">
        <SearchField label="Find a person" placeholder="Name or ID" value={search} onChange={setSearch} />
      </div>
      <p class={summaries.length > 0 ? "notice" : ""} role="status">
        {summaries.at(-1)}
      </p>
      <PaginatedList
        noun="user"
        loadPage={async (page) => (await sendRequest(PEOPLE_QUERY, { search, ...page })).users}
        dependencies={[search, summaries.length]}
        emptyState={emptyState}
      >
        {(users) => (
          <ul class="items">
            {users.map((user) => (
              <li key={user.id} class="stack tight">
                <p>
                  <StudentLink user={user} />{" "}
                  <span class="muted small">
                    {user.id} · {formatCount(user.sessions.totalCount, "session")}
                  </span>
                </p>
                <details>
                  <summary>
                    Export or erase<span class="visually-hidden"> {getDisplayName(user)}</span>
                  </summary>
                  <PersonActions userId={user.id} name={getDisplayName(user)} onErased={addSummary} />
                </details>
              </li>
            ))}
          </ul>
        )}
      </PaginatedList>
    </Card>
  );
}
