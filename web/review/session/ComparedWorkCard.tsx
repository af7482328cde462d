import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { SessionLink } from "../components/links.js";
import { Table } from "../components/Table.js";
import { formatCount, formatDateTime } from "../messages/format.js";
import { SessionEnrollmentBadge } from "../student/Enrollment.js";
import type { Session } from "./session.js";

const ENROLLED_WORK_QUERY = graphql(`
  query EnrolledWork($userId: ID!) {
    user(id: $userId) {
      enrollment {
        sessionCount
      }
      sessions(filter: { enrolled: true }, first: 250) {
        nodes {
          id
          title
          createdAt
          inProfile
          enrollment {
            supervised
            voucherName
            vouchedAt
          }
        }
      }
    }
  }
`);

type User = NonNullable<ResultOf<typeof ENROLLED_WORK_QUERY>["user"]>;

function EnrolledWork({ user, sessionId }: { user: User; sessionId: string }): VNode {
  const visible = user.sessions.nodes.filter(({ inProfile }) => inProfile);
  const hiddenCount = user.enrollment.sessionCount - visible.length;
  // No session is compared with itself.
  const rows = visible.flatMap(({ enrollment, ...session }) =>
    enrollment && session.id !== sessionId ? [{ ...session, enrollment }] : [],
  );
  if (rows.length + hiddenCount === 0) return <p class="muted">The student has no other enrolled typing.</p>;
  return (
    <>
      {rows.length > 0 && (
        <Table
          label="Enrolled work"
          class="list"
          rows={rows}
          columns={[
            { title: "Enrolled work", renderCell: ({ id, title }) => <SessionLink id={id} title={title} /> },
            { title: "Typed", renderCell: ({ createdAt }) => formatDateTime(createdAt), class: "small" },
            {
              title: "Vouched for by",
              renderCell: ({ enrollment }) => `${enrollment.voucherName}, ${formatDateTime(enrollment.vouchedAt)}`,
              class: "small",
            },
            { title: "Enrolment", renderCell: ({ enrollment }) => <SessionEnrollmentBadge enrollment={enrollment} /> },
          ]}
        />
      )}
      {hiddenCount > 0 && (
        <p class="small">
          The comparison also used {formatCount(hiddenCount, "enrolled session")} from outside this course, which an
          administrator can list.
        </p>
      )}
    </>
  );
}

export function ComparedWorkCard({ session, engineVersion }: { session: Session; engineVersion: string }): VNode {
  const { id, user, guest, textDeletedAt } = session;
  const loadState = useQuery(ENROLLED_WORK_QUERY, { userId: user.id });
  const finalNote = textDeletedAt
    ? " The finding is final, so work that was enrolled or removed since then had no part in it."
    : "";
  return (
    <Card title="What it was compared with" hint={`By version ${engineVersion} of the engine.${finalNote}`}>
      <AsyncContent state={loadState} subject="the enrolled work">
        {({ user }) =>
          user && !guest ? (
            <EnrolledWork user={user} sessionId={id} />
          ) : (
            <p class="muted">Nothing, since the student isn't on the course's roster.</p>
          )
        }
      </AsyncContent>
    </Card>
  );
}
