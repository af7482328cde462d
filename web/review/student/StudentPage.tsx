import { Fragment, type VNode } from "preact";
import { graphql } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent, AsyncPage } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { CourseLink, SessionLink } from "../components/links.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { getDisplayName } from "../messages/format.js";
import { SessionQueue } from "../queue/SessionQueue.js";
import { ENROLLMENT_FRAGMENT, EnrollmentSummary } from "./Enrollment.js";
import { StudentLinkCard } from "./StudentLinkCard.js";
import { TrieCard } from "./TrieCard.js";

const STUDENT_QUERY = graphql(
  `
    query Student($id: ID!, $verify: Boolean!) {
      user(id: $id) {
        id
        name
        hasProfile
        courses {
          nodes {
            id
            name
          }
        }
        enrollment {
          ...Enrollment
        }
        disagreeingSessions @include(if: $verify) {
          id
          title
        }
      }
    }
  `,
  [ENROLLMENT_FRAGMENT],
);

const CONSENT_QUERY = graphql(`
  query StudentConsent($userId: ID!) {
    consent(userId: $userId) {
      state
      mayRecord
    }
  }
`);

function ConsentNotice({ userId }: { userId: string }): VNode {
  return (
    <AsyncContent state={useQuery(CONSENT_QUERY, { userId })} subject="their consent">
      {({ consent }) =>
        !consent.mayRecord && (
          <p class="notice">
            {consent.state === "WITHDRAWN"
              ? "This student has refused or withdrawn consent"
              : "This student hasn't agreed to the current notice"}
            , so their typing isn't being recorded. That counts neither for nor against them.
          </p>
        )
      }
    </AsyncContent>
  );
}

export function StudentPage({ id }: { id: string }): VNode {
  const { can } = useViewer();
  return (
    <AsyncPage state={useQuery(STUDENT_QUERY, { id, verify: can.verify })} subject="the student">
      {({ user }) => {
        if (!user) return <NotFound noun="student" />;
        const courseLinks = user.courses.nodes.map((course) => (
          <Fragment key={course.id}>
            {" "}
            · <CourseLink course={course} />
          </Fragment>
        ));
        return (
          <Page
            title={getDisplayName(user)}
            subtitle={
              <>
                {user.id}
                {courseLinks}
              </>
            }
          >
            <ConsentNotice userId={id} />
            <Card title="Enrolment" hint="The typing that their other work is compared with.">
              <EnrollmentSummary state={user.enrollment} />
              <InconsistentSessions sessions={user.disagreeingSessions ?? []} />
            </Card>
            <SessionQueue scope={{ userId: id }} />
            {can.review && can.readText && <StudentLinkCard userId={id} />}
            {can.readText && user.hasProfile && <TrieCard userId={id} />}
          </Page>
        );
      }}
    </AsyncPage>
  );
}

function InconsistentSessions({ sessions }: { sessions: { id: string; title: string | null }[] }): VNode | null {
  if (sessions.length === 0) return null;
  return (
    <div class="notice attention stack tight">
      <p>
        <strong>Some enrolled work is unlike the rest.</strong> That can make the student's own work look unlike them.
        Check how these were typed, and un-enrol any that you can't vouch for.
      </p>
      <ul>
        {sessions.map(({ id, title }) => (
          <li key={id}>
            <SessionLink id={id} title={title} />
          </li>
        ))}
      </ul>
    </div>
  );
}
