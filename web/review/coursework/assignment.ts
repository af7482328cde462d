import { graphql, type ResultOf } from "../api/graphql.js";

export const ASSIGNMENT_QUERY = graphql(`
  query Assignment($id: ID!) {
    assignment(id: $id) {
      id
      kind
      title
      instructions
      maximumMark
      dueAt
      onPlatform
      course {
        id
        name
      }
    }
  }
`);

export type Assignment = NonNullable<ResultOf<typeof ASSIGNMENT_QUERY>["assignment"]>;

/** Throws if `assignment` is null, as it is when a colleague has deleted it since the page was opened. */
export function requireAssignment<Data>({ assignment }: { assignment: Data | null }): Data {
  if (!assignment) throw new Error("This assignment has been deleted.");
  return assignment;
}
