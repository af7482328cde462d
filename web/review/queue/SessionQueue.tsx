import type { VNode } from "preact";
import { loadAllPages } from "../api/pagination.js";
import { useViewer } from "../api/viewer.js";
import { EmptyState } from "../components/EmptyState.js";
import { type CsvRow, ExportButton } from "../components/ExportButton.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { SearchField } from "../components/SearchField.js";
import { Select } from "../components/Select.js";
import { parseRoute, updateRouteQuery, useRoute } from "../shell/route.js";
import { createSessionLoader, toCsvRow } from "./sessions.js";
import { type SessionScope, SessionTable } from "./SessionTable.js";
import { listPermittedViews } from "./views.js";

export function SessionQueue({ scope }: { scope: SessionScope }): VNode {
  const { can } = useViewer();
  const { query } = useRoute();
  const views = listPermittedViews(can);
  const search = query.get("search") ?? "";
  const requestedView = query.get("show") ?? "";
  const viewName = views.has(requestedView) ? requestedView : "";
  const filter = { ...scope, ...views.get(viewName)?.filter, search: search.trim() || null };
  const loadPage = createSessionLoader(filter, can);
  // The search field updates the route when it loses the focus, which can be after the last render.
  const loadRows = async (): Promise<CsvRow[]> =>
    (await loadAllPages(createSessionLoader({ ...filter, search: parseRoute().query.get("search") }, can))).map(
      toCsvRow,
    );
  const options = Object.fromEntries([...views].map(([name, { label }]) => [name, label]));
  return (
    <section class="card stack" aria-label="Sessions">
      <div class="toolbar screen-only">
        <SearchField
          label="Search"
          placeholder="Student or title"
          value={search}
          onChange={(search) => updateRouteQuery({ search })}
        />
        <Select
          label="Show"
          value={viewName}
          options={options}
          getGroup={(name) => views.get(name)?.group}
          onChange={(viewName) => updateRouteQuery({ show: viewName })}
        />
        <ExportButton name="sessions" loadRows={loadRows} />
      </div>
      <PaginatedList
        noun="session"
        loadPage={loadPage}
        dependencies={filter}
        emptyState={<NoSessions search={search} viewName={viewName} />}
      >
        {(sessions) => <SessionTable sessions={sessions} scope={scope} />}
      </PaginatedList>
    </section>
  );
}

function NoSessions({ search, viewName }: { search: string; viewName: string }): VNode {
  if (!search && !viewName) {
    return (
      <EmptyState title="No sessions yet">
        A session appears here as soon as a student starts typing in a recorded field.
      </EmptyState>
    );
  }
  return (
    <EmptyState title={viewName === "look" && !search ? "Nothing needs a look" : "No sessions match"}>
      <button onClick={() => updateRouteQuery({ search: "", show: "" })}>Show everything</button>
    </EmptyState>
  );
}
