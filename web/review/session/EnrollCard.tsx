import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { useViewer } from "../api/viewer.js";
import { ActionButton } from "../components/ActionButton.js";
import { Card } from "../components/Card.js";
import { FINDING_GUIDANCE } from "../messages/finding.js";
import { formatDateTime } from "../messages/format.js";
import { SessionEnrollmentBadge } from "../student/Enrollment.js";
import type { Session, Verification } from "./session.js";

export const ENROLL_MUTATION = graphql(`
  mutation Enroll($id: ID!, $supervised: Boolean!) {
    enrollSession(sessionId: $id, supervised: $supervised) {
      id
    }
  }
`);

const UNENROLL_MUTATION = graphql(`
  mutation Unenroll($id: ID!) {
    unenrollSession(sessionId: $id) {
      id
    }
  }
`);

function describeEnrollment({ enrollment }: Session): string {
  if (!enrollment)
    return "Not enrolled. Enrolling adds this session to the typing that the student's other work is compared with.";
  const supervisionNote = enrollment.supervised ? "" : ", with nobody watching it being typed";
  return `Enrolled by ${enrollment.voucherName}, ${formatDateTime(enrollment.vouchedAt)}${supervisionNote}.`;
}

interface Props {
  session: Session;
  verification?: Verification | null;
  onChanged(): void;
}

export function EnrollCard({ session, verification, onChanged }: Props): VNode {
  const { can, courseId } = useViewer();
  const { id, enrollment, closedAt } = session;
  const canEnroll = can.enroll && !session.draft && !(session.guest && courseId !== null);
  const [supervised, setSupervised] = useState(false);
  const toggleAction = useAction(async () => {
    await (enrollment ? sendRequest(UNENROLL_MUTATION, { id }) : sendRequest(ENROLL_MUTATION, { id, supervised }));
    onChanged();
  });
  const confirmAction = useAction(() => sendRequest(ENROLL_MUTATION, { id, supervised: true }).then(onChanged));
  const isUnusable = session.phraseId === null && session.enrollableKeystrokeCount === 0;
  const needsAttention = verification && FINDING_GUIDANCE[verification.finding.kind].tone === "attention";
  return (
    <Card title="Enrolment" class="screen-only">
      {enrollment && <SessionEnrollmentBadge {...session} enrollment={enrollment} />}
      <p class="small" role="status">
        {describeEnrollment(session)}
      </p>
      {isUnusable && !session.draft && (
        <p class="notice attention small">
          None of this session's typing can be used, so enrolling it adds nothing to what the student's work is compared
          with.
        </p>
      )}
      {canEnroll && enrollment && !enrollment.supervised && (
        <ActionButton action={confirmAction}>Confirm that I saw it typed</ActionButton>
      )}
      {session.guest && (
        <p class="notice small">
          This student isn't on the course's roster, so their work isn't compared with their enrolled typing. Ask your
          administrator to add them.
        </p>
      )}
      {canEnroll && !enrollment && !isUnusable && (
        <>
          {needsAttention && (
            <p class="notice attention small">
              Enrol this only if you know that the student typed all of it. Otherwise their own work may later look
              unlike them.
            </p>
          )}
          {!closedAt && <p class="notice small">The student is still writing. Enrolling closes the session.</p>}
          <label class="checkbox">
            <input type="checkbox" checked={supervised} onChange={() => setSupervised(!supervised)} />
            Somebody saw them type it
          </label>
        </>
      )}
      {(enrollment ? can.enroll : canEnroll && !isUnusable) && (
        <ActionButton action={toggleAction}>{enrollment ? "Un-enrol this session" : "Enrol this session"}</ActionButton>
      )}
    </Card>
  );
}
