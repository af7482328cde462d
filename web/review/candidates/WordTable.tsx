import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { type Enum, graphql, type ResultOf } from "../api/graphql.js";
import type { PageLoader } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { ExportButton } from "../components/ExportButton.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { type Column, Table } from "../components/Table.js";
import { formatDecimal } from "../messages/format.js";
import type { Candidate } from "./authorship.js";

const WORD_TABLES_QUERY = graphql(`
  query WordTables($id: ID!, $method: Method!, $first: Int!) {
    authorship(sessionId: $id, method: $method, first: $first) {
      candidates {
        user {
          id
        }
        wordTable {
          word
          matched
          direction
          depth
          PR
          RP
          PP
          RR
          md
          wmd
        }
      }
    }
  }
`);

type WordMatch = ResultOf<typeof WORD_TABLES_QUERY>["authorship"]["candidates"][number]["wordTable"][number];

const COLUMNS: Column<WordMatch>[] = [
  { title: "Word", renderCell: ({ word }) => word },
  {
    title: "Part found",
    renderCell: ({ matched, direction }) => `${matched}${direction === "INVERTED" ? " (from the end)" : ""}`,
  },
  { title: "Depth", renderCell: ({ depth }) => depth, class: "number" },
  ...(["PR", "RP", "PP", "RR", "md", "wmd"] as const).map((title) => ({
    title,
    renderCell: (match: WordMatch) => formatDecimal(match[title]),
    class: "number",
  })),
];

interface Props {
  sessionId: string;
  method: Enum<"Method">;
  candidate: Candidate;
}

export function WordTable(props: Props): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (!useViewer().can.readText) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Word table</summary>
      {isOpen && <WordMatches {...props} />}
    </details>
  );
}

/** Paginates on the client, because the API returns the whole word table. The cursor is a row offset. */
function createPageLoader(matches: WordMatch[]): PageLoader<WordMatch> {
  return async ({ first, after }) => {
    const end = Number(after) + first;
    const pageInfo = { endCursor: String(end), hasNextPage: end < matches.length };
    return { nodes: matches.slice(Number(after), end), totalCount: matches.length, pageInfo };
  };
}

function WordMatches({ sessionId, method, candidate }: Props): VNode {
  const loadState = useLoad(async () => {
    const { authorship } = await sendRequest(WORD_TABLES_QUERY, { id: sessionId, method, first: candidate.rank });
    return authorship.candidates.find(({ user }) => user.id === candidate.user.id)?.wordTable ?? [];
  }, []);
  return (
    <AsyncContent state={loadState} subject="the word table">
      {(matches) => (
        <div class="stack">
          <PaginatedList
            noun="row"
            loadPage={createPageLoader(matches)}
            dependencies={null}
            emptyState="The ranking has changed. Reload the page."
          >
            {(rows) => <Table label="Word table" class="dense" columns={COLUMNS} rows={rows} />}
          </PaginatedList>
          <div class="row">
            <ExportButton name="words" loadRows={() => matches} />
          </div>
        </div>
      )}
    </AsyncContent>
  );
}
