import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { Form, Field, readText } from "../components/Form.js";
import { buildHref } from "../shell/route.js";
import type { SubmissionSummary } from "./submission.js";

const REOPEN_MUTATION = graphql(`
  mutation Reopen($id: ID!, $reason: String!) {
    reopenSubmission(id: $id, reason: $reason) {
      state
    }
  }
`);

const HINT =
  "It becomes the student's private draft until they hand it in again. This version and its finding are kept.";

export function ReopenCard({ submission: { id, assignment } }: { submission: SubmissionSummary }): VNode {
  async function reopenWork(form: FormData): Promise<void> {
    await sendRequest(REOPEN_MUTATION, { id, reason: readText(form, "reason") });
    location.replace(buildHref("assignments", assignment.id));
  }
  return (
    <div class="card screen-only">
      <details>
        <summary>Reopen this work</summary>
        <Form submitLabel="Reopen" onSubmit={reopenWork}>
          <Field label="Reason, for the student" name="reason" rows={2} hint={HINT} />
        </Form>
      </details>
    </div>
  );
}
