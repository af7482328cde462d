import type { VNode } from "preact";
import { AssignmentFields, readAssignmentValues } from "../../shared/AssignmentFields.js";
import { parseDateInputValue, toDateInputValue } from "../../shared/date-input.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { Form } from "../components/Form.js";
import { buildHref } from "../shell/route.js";
import type { Assignment } from "./assignment.js";

const UPDATE_MUTATION = graphql(`
  mutation UpdateAssignment($id: ID!, $input: AssignmentChanges!) {
    updateAssignment(id: $id, input: $input) {
      id
    }
  }
`);

const DELETE_MUTATION = graphql(`
  mutation DeleteAssignment($id: ID!) {
    deleteAssignment(id: $id) {
      sessionsErased
    }
  }
`);

const DELETE_WARNING =
  "This erases every student's draft, work, mark, typing and decision in it, and can't be undone. Typing that is enrolled is kept.";

export function EditAssignmentCard({ assignment, onDone }: { assignment: Assignment; onDone(): void }): VNode {
  const { id, course, onPlatform } = assignment;
  /** Sends only what was edited, so that a colleague's change to another field stays. */
  async function saveChanges(form: FormData): Promise<void> {
    const values = readAssignmentValues(form);
    const original = { ...assignment, dueAt: parseDateInputValue(toDateInputValue(assignment.dueAt)) };
    const names = (["title", "instructions", "maximumMark", "dueAt"] as const).filter(
      (name) => form.has(name) && values[name] !== original[name],
    );
    await sendRequest(UPDATE_MUTATION, { id, input: Object.fromEntries(names.map((name) => [name, values[name]])) });
    onDone();
  }
  async function deleteAssignment(): Promise<void> {
    await sendRequest(DELETE_MUTATION, { id });
    location.replace(course ? buildHref("courses", course.id, "assignments") : buildHref());
  }
  return (
    <Card
      title="Edit"
      hint={
        onPlatform && "Your learning platform keeps its own title, dates and link. Change or remove those there too."
      }
    >
      <Form submitLabel="Save changes" onSubmit={saveChanges} onCancel={onDone}>
        <AssignmentFields assignment={assignment} />
      </Form>
      <ConfirmButton label="Delete assignment" warning={DELETE_WARNING} onConfirm={deleteAssignment} />
    </Card>
  );
}
