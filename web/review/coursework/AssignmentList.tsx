import type { VNode } from "preact";
import { AssignmentFields, readAssignmentValues } from "../../shared/AssignmentFields.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useViewer } from "../api/viewer.js";
import { Card } from "../components/Card.js";
import { Disclosure } from "../components/Disclosure.js";
import { EmptyState } from "../components/EmptyState.js";
import { Form } from "../components/Form.js";
import { Table } from "../components/Table.js";
import { formatCount, formatDateTime } from "../messages/format.js";
import { buildHref } from "../shell/route.js";

export const LISTED_ASSIGNMENT_FRAGMENT = graphql(`
  fragment ListedAssignment on Assignment {
    id
    kind
    title
    dueAt
    submissions(first: 0) {
      totalCount
    }
  }
`);

const CREATE_MUTATION = graphql(`
  mutation CreateAssignment($input: AssignmentInput!) {
    createAssignment(input: $input) {
      id
    }
  }
`);

type Assignment = ResultOf<typeof LISTED_ASSIGNMENT_FRAGMENT>;

const HINT =
  "Each student gets a personal link to it. To set one in your learning platform instead, add Keywitness there as an activity.";

export function AssignmentList({ courseId, assignments }: { courseId: string; assignments: Assignment[] }): VNode {
  const { can } = useViewer();
  async function createAssignment(form: FormData): Promise<void> {
    const { id } = (await sendRequest(CREATE_MUTATION, { input: { courseId, ...readAssignmentValues(form) } }))
      .createAssignment;
    location.assign(buildHref("assignments", id));
  }
  return (
    <>
      <div class="card">
        {assignments.length === 0 ? (
          <EmptyState title="No assignments yet">
            Begin with an enrolment activity, so that later work has something to be compared with.
          </EmptyState>
        ) : (
          <Table
            label="Assignments"
            class="list"
            rows={assignments}
            columns={[
              {
                title: "Assignment",
                renderCell: ({ id, title }) => (
                  <a dir="auto" href={buildHref("assignments", id)}>
                    {title}
                  </a>
                ),
              },
              {
                title: "Kind",
                renderCell: ({ kind }) => (kind === "ENROLLMENT" ? "Enrolment activity" : "Writing"),
                class: "muted",
              },
              { title: "Due", renderCell: ({ dueAt }) => dueAt && formatDateTime(dueAt) },
              {
                title: "Handed in",
                renderCell: ({ submissions }) => formatCount(submissions.totalCount, "submission"),
              },
            ]}
          />
        )}
      </div>
      {can.manageCourse && (
        <Disclosure showLabel="New assignment or enrolment activity" hideLabel="Close the form">
          <Card title="New assignment" hint={HINT}>
            <Form submitLabel="Create" onSubmit={createAssignment}>
              <AssignmentFields />
            </Form>
          </Card>
        </Disclosure>
      )}
    </>
  );
}
