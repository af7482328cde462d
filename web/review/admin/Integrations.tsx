import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { usePolling } from "../api/use-polling.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { CopyField } from "../components/CopyField.js";
import { Form, Field, readText, readList } from "../components/Form.js";
import { formatDateTime } from "../messages/format.js";
import { buildHref } from "../shell/route.js";

const INTEGRATIONS_QUERY = graphql(`
  query Integrations {
    institution {
      allowedOrigins
    }
    webhooks {
      id
      url
      lastFailure
      createdAt
    }
  }
`);

const SET_ORIGINS_MUTATION = graphql(`
  mutation SetOrigins($allowedOrigins: [String!]!) {
    updateInstitution(input: { allowedOrigins: $allowedOrigins }) {
      name
    }
  }
`);

const CREATE_WEBHOOK_MUTATION = graphql(`
  mutation CreateWebhook($url: String!) {
    createWebhook(url: $url) {
      secret
    }
  }
`);

const DELETE_WEBHOOK_MUTATION = graphql(`
  mutation DeleteWebhook($id: ID!) {
    deleteWebhook(id: $id) {
      id
    }
  }
`);

const POLL_INTERVAL_MS = 10_000;

type Webhook = ResultOf<typeof INTEGRATIONS_QUERY>["webhooks"][number];

function WebhookItem({
  webhook: { id, url, lastFailure, createdAt },
  onChanged,
}: {
  webhook: Webhook;
  onChanged(): void;
}): VNode {
  return (
    <li class="stack tight">
      <div class="row space-between top">
        <div>
          <code>{url}</code>
          <p class="muted small">Added {formatDateTime(createdAt)}</p>
        </div>
        <ConfirmButton
          label="Delete"
          subject={url}
          warning="Its waiting deliveries are cancelled."
          onConfirm={() => sendRequest(DELETE_WEBHOOK_MUTATION, { id }).then(onChanged)}
        />
      </div>
      {lastFailure && (
        <p class="notice danger small">
          The last delivery failed. {lastFailure} It is retried for about two days, as{" "}
          <a href={buildHref("admin", "jobs")}>failed jobs</a> shows.
        </p>
      )}
    </li>
  );
}

export function Integrations(): VNode {
  const loadState = useQuery(INTEGRATIONS_QUERY, {});
  usePolling(loadState, POLL_INTERVAL_MS, Boolean(loadState.data?.webhooks.length));
  const [secret, setSecret] = useState<string>();
  async function createWebhook(form: FormData): Promise<void> {
    setSecret((await sendRequest(CREATE_WEBHOOK_MUTATION, { url: readText(form, "url") })).createWebhook.secret);
    loadState.reload();
  }
  return (
    <AsyncContent state={loadState} subject="the integrations">
      {({ institution, webhooks }) => (
        <>
          <Card
            title="Allowed origins"
            hint="The sites whose own pages use the recorder. An LTI platform needs no entry."
          >
            <Form
              submitLabel="Save origins"
              doneText="Saved."
              onSubmit={(form) =>
                sendRequest(SET_ORIGINS_MUTATION, { allowedOrigins: readList(form, "origins") }).then(loadState.reload)
              }
            >
              <Field
                label="Origins"
                name="origins"
                rows={3}
                defaultValue={institution.allowedOrigins.join("\n")}
                hint="One on each line, such as https://lms.example.edu"
              />
            </Form>
          </Card>
          <Card title="Webhooks" hint="Each result is posted to these addresses. No typed text is sent.">
            {webhooks.length > 0 && (
              <ul class="items">
                {webhooks.map((webhook) => (
                  <WebhookItem key={webhook.id} webhook={webhook} onChanged={loadState.reload} />
                ))}
              </ul>
            )}
            <Form submitLabel="Add webhook" resets onSubmit={createWebhook}>
              <Field label="Webhook URL" name="url" type="url" required />
            </Form>
            {secret && <CopyField label="Signing secret" value={secret} hint="Copy it now. It can't be shown again." />}
          </Card>
        </>
      )}
    </AsyncContent>
  );
}
