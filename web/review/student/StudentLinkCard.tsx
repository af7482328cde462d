import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { ActionButton } from "../components/ActionButton.js";
import { Card } from "../components/Card.js";
import { CopyField, toAbsoluteUrl } from "../components/CopyField.js";
import { formatDateTime } from "../messages/format.js";

const CREATE_LINK_MUTATION = graphql(`
  mutation StudentLink($userId: ID!) {
    createStudentLink(userId: $userId) {
      url
      expiresAt
    }
  }
`);

const HINT =
  "There the student reads what is held about them, sees released findings, and replies. Students on the writing page already have this.";

export function StudentLinkCard({ userId }: { userId: string }): VNode {
  const [link, setLink] = useState<{ url: string; expiresAt: string }>();
  const action = useAction(async () =>
    setLink((await sendRequest(CREATE_LINK_MUTATION, { userId })).createStudentLink),
  );
  return (
    <Card title="The student's own page" hint={HINT} class="screen-only">
      {link && (
        <CopyField
          label="Link for the student"
          value={toAbsoluteUrl(link.url)}
          hint={`Send it to them alone. It works until ${formatDateTime(link.expiresAt)}, and replaces any earlier one.`}
        />
      )}
      <div class="row">
        <ActionButton action={action}>Create a link</ActionButton>
      </div>
    </Card>
  );
}
