import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { CopyField, toAbsoluteUrl } from "../components/CopyField.js";
import { EmptyState } from "../components/EmptyState.js";
import { Form, Field, readText } from "../components/Form.js";
import { formatDateTime } from "../messages/format.js";
import { formatRole } from "../messages/labels.js";
import { readRole, RoleFields } from "./RoleFields.js";

const STAFF_QUERY = graphql(`
  query Staff {
    identityProvider {
      name
    }
    staff {
      id
      name
      email
      lastSignInAt
      roles {
        id
        kind
        courseId
        courseName
        groups
      }
    }
  }
`);

const ADD_MUTATION = graphql(`
  mutation AddStaff($input: StaffMemberInput!) {
    addStaffMember(input: $input) {
      id
    }
  }
`);

const REMOVE_MUTATION = graphql(`
  mutation RemoveStaff($id: ID!) {
    removeStaffMember(id: $id) {
      id
    }
  }
`);

const GRANT_MUTATION = graphql(`
  mutation GrantRole($id: ID!, $input: RoleInput!) {
    grantRole(id: $id, input: $input) {
      id
    }
  }
`);

const REVOKE_MUTATION = graphql(`
  mutation RevokeRole($id: ID!, $roleId: ID!) {
    revokeRole(id: $id, roleId: $roleId) {
      id
    }
  }
`);

const INVITE_MUTATION = graphql(`
  mutation Invite($id: ID!) {
    createStaffInvitation(id: $id) {
      url
    }
  }
`);

type StaffMember = ResultOf<typeof STAFF_QUERY>["staff"][number];

const INVITATION_HINT = "Send it to them alone. It works once, within seven days, and lets them choose a password.";

interface ItemProps {
  member: StaffMember;
  invitationUrl?: string;
  onInvite(): Promise<void>;
  onChanged(): void;
}

function StaffItem({
  member: { id, name, email, lastSignInAt, roles },
  invitationUrl,
  onInvite,
  onChanged,
}: ItemProps): VNode {
  const [isEditing, setEditing] = useState(false);
  const inviteAction = useAction(onInvite);
  return (
    <li class="stack tight">
      <div class="row space-between top">
        <div>
          <h3 dir="auto">{name}</h3>
          <p class="muted small">
            {email} · {lastSignInAt ? `Last signed in ${formatDateTime(lastSignInAt)}` : "Has not signed in"}
          </p>
          <p class="small">{roles.map(formatRole).join(" · ") || "No role"}</p>
        </div>
        <button aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
          Manage<span class="visually-hidden"> {name}</span>
        </button>
      </div>
      {invitationUrl && (
        <CopyField label={`Invitation for ${name}`} value={toAbsoluteUrl(invitationUrl)} hint={INVITATION_HINT} />
      )}
      {isEditing && (
        <div class="stack">
          {roles.map((role) => (
            <div key={role.id} class="row top">
              <ConfirmButton
                label="Remove role"
                subject={formatRole(role)}
                warning="They lose this access at once."
                onConfirm={() => sendRequest(REVOKE_MUTATION, { id, roleId: role.id }).then(onChanged)}
              />
              <p class="role-name">{formatRole(role)}</p>
            </div>
          ))}
          <Form
            submitLabel="Add role"
            onSubmit={(form) => sendRequest(GRANT_MUTATION, { id, input: readRole(form) }).then(onChanged)}
          >
            <RoleFields />
          </Form>
          <div class="row top">
            <ActionButton action={inviteAction}>Create a password link</ActionButton>
            <ConfirmButton
              label="Remove from staff"
              warning="They are signed out at once. Their decisions keep their name."
              onConfirm={() => sendRequest(REMOVE_MUTATION, { id }).then(onChanged)}
            />
          </div>
        </div>
      )}
    </li>
  );
}

export function Staff(): VNode {
  const loadState = useQuery(STAFF_QUERY, {});
  const [invitationUrls, setInvitationUrls] = useState<Record<string, string>>({});
  async function inviteMember(id: string): Promise<void> {
    const { url } = (await sendRequest(INVITE_MUTATION, { id })).createStaffInvitation;
    setInvitationUrls((urls) => ({ ...urls, [id]: url }));
  }
  async function addMember(form: FormData): Promise<void> {
    const { id } = (
      await sendRequest(ADD_MUTATION, {
        input: { name: readText(form, "name"), email: readText(form, "email"), role: readRole(form) },
      })
    ).addStaffMember;
    loadState.reload();
    if (!loadState.data?.identityProvider) await inviteMember(id);
  }
  return (
    <AsyncContent state={loadState} subject="the staff">
      {({ staff, identityProvider }) => (
        <>
          <Card
            title="Who can sign in"
            hint="Teachers who open Keywitness from a learning platform need no entry here."
          >
            {staff.length === 0 && (
              <EmptyState title="No staff yet">Add yourself first, as an administrator.</EmptyState>
            )}
            {staff.length > 0 && (
              <ul class="items">
                {staff.map((member) => (
                  <StaffItem
                    key={member.id}
                    member={member}
                    invitationUrl={invitationUrls[member.id]}
                    onInvite={() => inviteMember(member.id)}
                    onChanged={loadState.reload}
                  />
                ))}
              </ul>
            )}
          </Card>
          <Card
            title="Add a person"
            hint={
              identityProvider
                ? `They sign in with ${identityProvider.name}, which must know them by this address.`
                : "You get a link to send them. With single sign-on they would need none."
            }
          >
            {/* The key empties the form after each addition, including the state of its selects. */}
            <Form key={staff.length} submitLabel="Add person" onSubmit={addMember}>
              <Field label="Name" name="name" required autocomplete="off" />
              <Field label="Email address" name="email" type="email" required autocomplete="off" />
              <RoleFields />
            </Form>
          </Card>
        </>
      )}
    </AsyncContent>
  );
}
