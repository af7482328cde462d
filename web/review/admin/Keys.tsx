import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { parseDateInputValue } from "../../shared/date-input.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf, type Enum } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { CopyField } from "../components/CopyField.js";
import { Form, Field, readText } from "../components/Form.js";
import { formatDateTime } from "../messages/format.js";
import { CourseSelect } from "./CourseSelect.js";

const KEYS_QUERY = graphql(`
  query Keys {
    apiKeys {
      id
      name
      scopes
      courseId
      groups
      userId
      sessionId
      createdAt
      expiresAt
      revokedAt
    }
  }
`);

const CREATE_MUTATION = graphql(`
  mutation CreateKey($input: ApiKeyInput!) {
    createApiKey(input: $input) {
      secret
    }
  }
`);

const REVOKE_MUTATION = graphql(`
  mutation RevokeKey($id: ID!) {
    revokeApiKey(id: $id) {
      id
    }
  }
`);

type Key = ResultOf<typeof KEYS_QUERY>["apiKeys"][number];

const SCOPE_LABELS: Record<Exclude<Enum<"Scope">, "RECORD">, string> = {
  INGEST: "Send typing and hand work in",
  ENROLL: "Enrol sessions",
  VERIFY: "Read findings",
  IDENTIFY: "Rank other students",
  READ_TEXT: "Read what students wrote",
  REVIEW: "Decide, mark and set work",
  ADMIN: "Administer the institution",
};

function describeKey({ courseId, groups, userId, sessionId, createdAt, expiresAt }: Key): string {
  const parts = [
    courseId && `Course ${courseId}${groups.length > 0 ? ` (${groups.join(", ")})` : ""}`,
    userId && `User ${userId}`,
    sessionId && `Session ${sessionId}`,
    `Created ${formatDateTime(createdAt)}`,
    expiresAt && `${new Date(expiresAt) < new Date() ? "Expired" : "Expires"} ${formatDateTime(expiresAt)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function KeyItem({ apiKey, onChanged }: { apiKey: Key; onChanged(): void }): VNode {
  const { id, name, scopes, revokedAt } = apiKey;
  const warning =
    useViewer().id === id
      ? "You are signed in with this key, and will be signed out. Make sure that you have another way in."
      : "Whatever uses it stops working at once.";
  return (
    <li class="row space-between top">
      <div>
        <h3>{name}</h3>
        <p class="small">{scopes.join(", ")}</p>
        <p class="muted small">{describeKey(apiKey)}</p>
      </div>
      {revokedAt ? (
        <Badge tone="neutral">Revoked</Badge>
      ) : (
        <ConfirmButton
          label="Revoke"
          subject={name}
          warning={warning}
          onConfirm={() => sendRequest(REVOKE_MUTATION, { id }).then(onChanged)}
        />
      )}
    </li>
  );
}

export function Keys(): VNode {
  const loadState = useQuery(KEYS_QUERY, {});
  const [secret, setSecret] = useState<string>();
  const [courseId, setCourseId] = useState("");
  async function createKey(form: FormData): Promise<void> {
    const scopes = form.getAll("scopes") as Enum<"Scope">[];
    if (scopes.length === 0) throw new Error("Tick at least one thing that the key may do.");
    const input = {
      name: readText(form, "name"),
      scopes,
      courseId: courseId || null,
      expiresAt: parseDateInputValue(readText(form, "expiresAt")),
    };
    setSecret((await sendRequest(CREATE_MUTATION, { input })).createApiKey.secret);
    setCourseId("");
    loadState.reload();
  }
  return (
    <>
      <Card title="API keys" hint="For programs. A key signs in here too, but people are better added under Staff.">
        <AsyncContent state={loadState} subject="the keys">
          {({ apiKeys }) => (
            <ul class="items">
              {apiKeys.map((apiKey) => (
                <KeyItem key={apiKey.id} apiKey={apiKey} onChanged={loadState.reload} />
              ))}
            </ul>
          )}
        </AsyncContent>
      </Card>
      <Card title="New key">
        <Form submitLabel="Create key" resets onSubmit={createKey}>
          <Field
            label="Name"
            name="name"
            required
            hint="The program that will use it. The audit log shows this name."
          />
          <fieldset class="scopes">
            <legend>It may</legend>
            {Object.entries(SCOPE_LABELS).map(([scope, label]) => (
              <label key={scope} class="checkbox">
                <input type="checkbox" name="scopes" value={scope} />
                <span>
                  {label} <code>{scope}</code>
                </span>
              </label>
            ))}
          </fieldset>
          <div class="row">
            <CourseSelect emptyLabel="All courses" value={courseId} onChange={setCourseId} />
            <Field label="Expires (optional)" name="expiresAt" type="datetime-local" />
          </div>
        </Form>
        {secret && <CopyField label="The new key" value={secret} hint="Copy it now. It can't be shown again." />}
      </Card>
    </>
  );
}
