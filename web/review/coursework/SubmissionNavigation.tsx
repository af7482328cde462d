import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { buildHref } from "../shell/route.js";
import { requireAssignment } from "./assignment.js";

const ORDER_QUERY = graphql(`
  query MarkingOrder($id: ID!, $first: Int!, $after: String) {
    assignment(id: $id) {
      students(first: $first, after: $after) {
        totalCount
        pageInfo {
          endCursor
          hasNextPage
        }
        nodes {
          submissionId
        }
      }
    }
  }
`);

/** Links to the neighbouring submissions, in the order of the assignment's table. */
export function SubmissionNavigation({
  assignmentId,
  submissionId,
}: {
  assignmentId: string;
  submissionId: string;
}): VNode {
  const loadState = useLoad(
    () =>
      loadAllPages(
        async (page) => requireAssignment(await sendRequest(ORDER_QUERY, { id: assignmentId, ...page })).students,
      ),
    [],
  );
  const ids = loadState.data?.flatMap((student) => student.submissionId ?? []) ?? [];
  const index = ids.indexOf(submissionId);
  return (
    <nav class="row" aria-label="Submissions">
      {index > 0 && (
        <a class="button" href={buildHref("submissions", ids[index - 1])}>
          Previous
        </a>
      )}
      {index >= 0 && (
        <span class="muted small">
          {index + 1} of {ids.length}
        </span>
      )}
      {index >= 0 && index < ids.length - 1 && (
        <a class="button" href={buildHref("submissions", ids[index + 1])}>
          Next
        </a>
      )}
      <ErrorNotice error={loadState.error} onRetry={loadState.reload} />
    </nav>
  );
}
