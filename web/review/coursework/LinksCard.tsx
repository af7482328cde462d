import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../src/common/limits.js";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { CopyField, toAbsoluteUrl } from "../components/CopyField.js";
import { ExportButton, type CsvRow } from "../components/ExportButton.js";
import { Form, SelectField } from "../components/Form.js";
import { formatCount } from "../messages/format.js";
import { type Assignment, requireAssignment } from "./assignment.js";

const LINK_STATES_QUERY = graphql(`
  query LinkStates($id: ID!, $first: Int!, $after: String) {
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
          hasLink
        }
      }
    }
  }
`);

const CREATE_LINKS_MUTATION = graphql(`
  mutation CreateLinks($assignmentId: ID!, $userIds: [ID!]!) {
    createAssignmentLinks(assignmentId: $assignmentId, userIds: $userIds) {
      userId
      userName
      url
    }
  }
`);

type Link = ResultOf<typeof CREATE_LINKS_MUTATION>["createAssignmentLinks"][number];

const HINT =
  "A link signs one student in, so send each student only their own. It is shown only once, and works for 180 days.";

function toCsvRow({ userId, userName, url }: Link): CsvRow {
  return { "Student ID": userId, Student: userName, Link: toAbsoluteUrl(url) };
}

export function LinksCard({ assignment: { id } }: { assignment: Assignment }): VNode {
  const [links, setLinks] = useState<Link[]>([]);
  const loadStudents = (): Promise<{ userId: string; userName: string | null; hasLink: boolean }[]> =>
    loadAllPages(async (page) => requireAssignment(await sendRequest(LINK_STATES_QUERY, { id, ...page })).students);
  const loadState = useLoad(loadStudents, []);
  async function createLinks(userIds: string[]): Promise<void> {
    for (let offset = 0; offset < userIds.length; offset += LIMITS.pageSize) {
      const created = (
        await sendRequest(CREATE_LINKS_MUTATION, {
          assignmentId: id,
          userIds: userIds.slice(offset, offset + LIMITS.pageSize),
        })
      ).createAssignmentLinks;
      setLinks((shown) => [
        ...created,
        ...shown.filter((link) => !created.some(({ userId }) => userId === link.userId)),
      ]);
    }
    loadState.reload();
  }
  // Reads the list again, so that links that a colleague has sent since are not replaced.
  const createMissingAction = useAction(async () =>
    createLinks((await loadStudents()).filter(({ hasLink }) => !hasLink).map(({ userId }) => userId)),
  );
  return (
    <Card title="Personal links" hint={HINT} class="screen-only">
      <AsyncContent state={loadState} subject="the links">
        {(students) => {
          const linked = students.filter(({ hasLink }) => hasLink);
          return (
            <>
              <div class="row">
                <p role="status">
                  {linked.length} of {formatCount(students.length, "student")} have a link.
                </p>
                {linked.length < students.length && (
                  <ActionButton action={createMissingAction} class="primary">
                    Create the missing links
                  </ActionButton>
                )}
                {links.length > 0 && <ExportButton name="links" loadRows={() => links.map(toCsvRow)} />}
              </div>
              {links.map(({ userId, userName, url }) => (
                <CopyField key={userId} label={`Link for ${userName || userId}`} value={toAbsoluteUrl(url)} />
              ))}
              {linked.length > 0 && (
                <details>
                  <summary>Replace a lost link</summary>
                  <Form
                    submitLabel="Replace link"
                    doneText="The earlier link no longer works."
                    onSubmit={(form) => createLinks([String(form.get("userId"))])}
                  >
                    <SelectField
                      label="Whose link"
                      name="userId"
                      options={Object.fromEntries(linked.map(({ userId, userName }) => [userId, userName || userId]))}
                    />
                  </Form>
                </details>
              )}
            </>
          );
        }}
      </AsyncContent>
    </Card>
  );
}
