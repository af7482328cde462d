import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { CopyField } from "../components/CopyField.js";
import { Form, Field, readText } from "../components/Form.js";

const PROVIDER_QUERY = graphql(`
  query IdentityProvider {
    institution {
      publicUrl
    }
    identityProvider {
      name
      issuer
      clientId
    }
  }
`);

const SET_MUTATION = graphql(`
  mutation SetIdentityProvider($input: IdentityProviderInput!) {
    setIdentityProvider(input: $input) {
      name
    }
  }
`);

const REMOVE_MUTATION = graphql(`
  mutation RemoveIdentityProvider {
    removeIdentityProvider
  }
`);

const HINT =
  "Your identity provider says who a person is. They get in only if their email address is under Staff, with the roles given there.";

export function IdentityProvider(): VNode {
  const loadState = useQuery(PROVIDER_QUERY, {});
  const saveProvider = (form: FormData): Promise<void> =>
    sendRequest(SET_MUTATION, {
      input: {
        name: readText(form, "name"),
        issuer: readText(form, "issuer"),
        clientId: readText(form, "clientId"),
        clientSecret: readText(form, "clientSecret"),
      },
    }).then(loadState.reload);
  return (
    <AsyncContent state={loadState} subject="the identity provider">
      {({ institution, identityProvider: provider }) => (
        <Card title="OpenID Connect" hint={HINT}>
          {provider ? <Badge tone="good">Set up</Badge> : <Badge tone="neutral">Not set up</Badge>}
          <CopyField
            label="Redirect URI"
            value={`${institution.publicUrl ?? location.origin}/sign-in/callback`}
            hint="Register Keywitness at the provider as a web application, with this URI and the scopes openid, email and profile."
          />
          <Form submitLabel="Check and save" doneText="The provider answered, and is saved." onSubmit={saveProvider}>
            <Field label="Name on the sign-in page" name="name" required defaultValue={provider?.name} />
            <Field label="Issuer URL" name="issuer" type="url" required defaultValue={provider?.issuer} />
            <Field label="Client ID" name="clientId" required autocomplete="off" defaultValue={provider?.clientId} />
            <Field label="Client secret" name="clientSecret" type="password" required autocomplete="new-password" />
          </Form>
          {provider && (
            <ConfirmButton
              label="Remove provider"
              warning="Staff will then need a password link to sign in."
              onConfirm={() => sendRequest(REMOVE_MUTATION, {}).then(loadState.reload)}
            />
          )}
        </Card>
      )}
    </AsyncContent>
  );
}
