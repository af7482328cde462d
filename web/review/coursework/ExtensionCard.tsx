import type { VNode } from "preact";
import { parseDateInputValue } from "../../shared/date-input.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { Card } from "../components/Card.js";
import { Form, Field, SelectField, readText } from "../components/Form.js";

const EXTEND_MUTATION = graphql(`
  mutation Extend($assignmentId: ID!, $userId: ID!, $dueAt: DateTimeISO) {
    extendDueDate(assignmentId: $assignmentId, userId: $userId, dueAt: $dueAt) {
      extended
    }
  }
`);

interface Props {
  assignmentId: string;
  students: { userId: string; userName: string | null }[];
  onChanged(): void;
}

export function ExtensionCard({ assignmentId, students, onChanged }: Props): VNode {
  const saveExtension = (form: FormData): Promise<void> =>
    sendRequest(EXTEND_MUTATION, {
      assignmentId,
      userId: String(form.get("userId")),
      dueAt: parseDateInputValue(readText(form, "dueAt")),
    }).then(onChanged);
  return (
    <Card
      title="Extension"
      hint="Give one student a later due date. An empty date removes their extension."
      class="screen-only"
    >
      <Form submitLabel="Save extension" doneText="Extension saved." onSubmit={saveExtension}>
        <div class="row">
          <SelectField
            label="Student"
            name="userId"
            options={Object.fromEntries(students.map(({ userId, userName }) => [userId, userName || userId]))}
          />
          <Field label="New due date" name="dueAt" type="datetime-local" />
        </div>
      </Form>
    </Card>
  );
}
