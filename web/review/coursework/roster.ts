import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { requireAssignment } from "./assignment.js";

const ROSTER_QUERY = graphql(`
  query Roster($id: ID!, $first: Int!, $after: String) {
    assignment(id: $id) {
      students(first: $first, after: $after) {
        totalCount
        pageInfo {
          endCursor
          hasNextPage
        }
        nodes {
          userId
          userName
          state
          progress
          defect
          recordingDeclined
          session {
            id
            createdAt
            enrollment {
              supervised
            }
          }
          user {
            enrollment {
              dayCount
            }
          }
        }
      }
    }
  }
`);

export type RosterStudent = NonNullable<ResultOf<typeof ROSTER_QUERY>["assignment"]>["students"]["nodes"][number];

export function loadRoster(id: string): Promise<RosterStudent[]> {
  return loadAllPages(async (page) => requireAssignment(await sendRequest(ROSTER_QUERY, { id, ...page })).students);
}

/** True if a confirmation could change the student's enrollment. */
export function canBeConfirmed({ session }: RosterStudent): boolean {
  return session !== null && session.enrollment?.supervised !== true;
}
