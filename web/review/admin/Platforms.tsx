import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getToolUrls } from "../../../src/protocols/lti/tool-urls.js";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { usePolling } from "../api/use-polling.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { CopyField, toAbsoluteUrl } from "../components/CopyField.js";
import { EmptyState } from "../components/EmptyState.js";
import { Form, readText } from "../components/Form.js";
import { formatDateTime } from "../messages/format.js";
import { type Platform, PLATFORM_FRAGMENT, PlatformFields, readPlatformSettings } from "./PlatformFields.js";

const PLATFORMS_QUERY = graphql(
  `
    query Platforms {
      institution {
        publicUrl
      }
      ltiPlatforms {
        ...Platform
      }
    }
  `,
  [PLATFORM_FRAGMENT],
);

const CREATE_LINK_MUTATION = graphql(`
  mutation RegistrationLink {
    createLtiRegistrationLink {
      url
      expiresAt
    }
  }
`);

const REGISTER_MUTATION = graphql(`
  mutation RegisterPlatform($input: LtiPlatformInput!) {
    registerLtiPlatform(input: $input) {
      name
    }
  }
`);

const UPDATE_MUTATION = graphql(`
  mutation UpdatePlatform($issuer: String!, $clientId: String!, $input: LtiPlatformChanges!) {
    updateLtiPlatform(issuer: $issuer, clientId: $clientId, input: $input) {
      name
    }
  }
`);

const POLL_INTERVAL_MS = 3_000;

function PlatformItem({ platform, onChanged }: { platform: Platform; onChanged(): void }): VNode {
  const { name, issuer, clientId, enabled, deploymentIds, lastLaunchAt } = platform;
  const setEnabled = (isEnabled: boolean): Promise<void> =>
    sendRequest(UPDATE_MUTATION, { issuer, clientId, input: { enabled: isEnabled } }).then(onChanged);
  const enableAction = useAction(() => setEnabled(true));
  return (
    <li class="stack tight">
      <div class="row space-between top">
        <div class="stack tight">
          <div class="row">
            <h3>{name}</h3>
            {!enabled && <Badge tone="neutral">Disabled</Badge>}
            {enabled && deploymentIds.length === 0 && <Badge tone="attention">Needs a deployment ID</Badge>}
            {enabled && lastLaunchAt && <Badge tone="good">Working</Badge>}
          </div>
          <p class="muted small">
            {issuer} · Client {clientId} ·{" "}
            {lastLaunchAt ? `Last opened ${formatDateTime(lastLaunchAt)}` : "Not opened yet"}
          </p>
        </div>
        {enabled ? (
          <ConfirmButton
            label="Disable"
            subject={name}
            warning="Its students and teachers are signed out, and can't open Keywitness. Their work is kept."
            onConfirm={() => setEnabled(false)}
          />
        ) : (
          <ActionButton action={enableAction}>Enable</ActionButton>
        )}
      </div>
      <details>
        <summary>Settings of {name}</summary>
        <Form
          submitLabel="Save settings"
          doneText="Saved."
          onSubmit={(form) =>
            sendRequest(UPDATE_MUTATION, { issuer, clientId, input: readPlatformSettings(form) }).then(onChanged)
          }
        >
          <PlatformFields platform={platform} />
        </Form>
      </details>
    </li>
  );
}

function ManualRegistration({ publicUrl, onChanged }: { publicUrl: string; onChanged(): void }): VNode {
  const { loginUrl, launchUrl, jwksUrl } = getToolUrls(publicUrl);
  const registerPlatform = (form: FormData): Promise<void> =>
    sendRequest(REGISTER_MUTATION, {
      input: { ...readPlatformSettings(form), issuer: readText(form, "issuer"), clientId: readText(form, "clientId") },
    }).then(onChanged);
  return (
    <details>
      <summary>Register by hand</summary>
      <div class="stack">
        <p>
          Add an LTI 1.3 tool to the platform with these addresses. Let it see names, post scores and read the course's
          members.
        </p>
        <CopyField label="Login URL" value={loginUrl} />
        <CopyField label="Redirect, target link and deep linking URL" value={launchUrl} />
        <CopyField label="Keywitness's public keys" value={jwksUrl} />
        <p>Then enter what the platform shows.</p>
        <Form submitLabel="Register" doneText="Registered." resets onSubmit={registerPlatform}>
          <PlatformFields />
        </Form>
      </div>
    </details>
  );
}

export function Platforms(): VNode {
  const loadState = useQuery(PLATFORMS_QUERY, {});
  const [link, setLink] = useState<{ url: string; expiresAt: string }>();
  const linkAction = useAction(async () =>
    setLink((await sendRequest(CREATE_LINK_MUTATION, {})).createLtiRegistrationLink),
  );
  // The platform registers itself in another window.
  usePolling(loadState, POLL_INTERVAL_MS, link !== undefined);
  return (
    <AsyncContent state={loadState} subject="the platforms">
      {({ institution, ltiPlatforms }) => (
        <>
          <Card title="Learning platforms">
            {ltiPlatforms.length === 0 && (
              <EmptyState title="No platform yet">
                Add one below, so that teachers and students open Keywitness from their courses.
              </EmptyState>
            )}
            {ltiPlatforms.length > 0 && (
              <ul class="items">
                {ltiPlatforms.map((platform) => (
                  <PlatformItem
                    key={`${platform.issuer} ${platform.clientId}`}
                    platform={platform}
                    onChanged={loadState.reload}
                  />
                ))}
              </ul>
            )}
          </Card>
          <Card
            title="Add a platform"
            hint="Paste a registration link into the platform's form for dynamic registration."
          >
            {link && (
              <CopyField
                label="Registration link"
                value={toAbsoluteUrl(link.url)}
                hint={`It works once, until ${formatDateTime(link.expiresAt)}. Keep it secret: the platform that uses it can sign anybody in.`}
              />
            )}
            <div class="row">
              <ActionButton action={linkAction} class="primary">
                Create a registration link
              </ActionButton>
            </div>
            <ManualRegistration publicUrl={institution.publicUrl ?? location.origin} onChanged={loadState.reload} />
          </Card>
        </>
      )}
    </AsyncContent>
  );
}
