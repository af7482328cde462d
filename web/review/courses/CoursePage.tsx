import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncPage } from "../components/AsyncContent.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { Tabs } from "../components/Tabs.js";
import { AssignmentList, LISTED_ASSIGNMENT_FRAGMENT } from "../coursework/AssignmentList.js";
import { formatCount, formatNumber, getDisplayName } from "../messages/format.js";
import { SessionQueue } from "../queue/SessionQueue.js";
import { buildHref } from "../shell/route.js";
import { AutoEnrollCard } from "./AutoEnrollCard.js";
import { StudentList } from "./StudentList.js";
import { UnknownTypistsCard } from "./UnknownTypistsCard.js";

const COURSE_QUERY = graphql(
  `
    query Course($id: ID!, $verify: Boolean!, $readText: Boolean!) {
      course(id: $id) {
        id
        name
        autoEnroll
        users(first: 1) {
          totalCount
        }
        flaggedSessions: sessions(first: 1, filter: { needsALook: true }) @include(if: $verify) {
          totalCount
        }
        assignments @include(if: $readText) {
          ...ListedAssignment
        }
      }
    }
  `,
  [LISTED_ASSIGNMENT_FRAGMENT],
);

type Course = NonNullable<ResultOf<typeof COURSE_QUERY>["course"]>;

export function CoursePage({ id, tab }: { id: string; tab?: string }): VNode {
  const { verify, readText } = useViewer().can;
  const loadState = useQuery(COURSE_QUERY, { id, verify, readText });
  return (
    <AsyncPage state={loadState} subject="the course">
      {({ course }) =>
        course ? <CourseTabs course={course} tab={tab} reload={loadState.reload} /> : <NotFound noun="course" />
      }
    </AsyncPage>
  );
}

function formatSummary({ users, flaggedSessions }: Course): string {
  const students = formatCount(users.totalCount, "student");
  if (!flaggedSessions) return students;
  if (flaggedSessions.totalCount === 0) return `${students} · Nothing needs a look`;
  return `${students} · ${formatNumber(flaggedSessions.totalCount)} ${flaggedSessions.totalCount === 1 ? "session needs" : "sessions need"} a look`;
}

function CourseTabs({ course, tab, reload }: { course: Course; tab?: string; reload(): void }): VNode {
  const { can, groups } = useViewer();
  const { id, assignments = [] } = course;
  const links: Record<string, string> = {
    Sessions: buildHref("courses", id),
    Students: buildHref("courses", id, "students"),
  };
  if (assignments.length > 0 || can.manageCourse) links.Assignments = buildHref("courses", id, "assignments");
  const requestedHref = buildHref("courses", id, tab ?? "");
  const currentHref = Object.values(links).includes(requestedHref) ? requestedHref : links.Sessions;
  return (
    <Page title={getDisplayName(course)} subtitle={formatSummary(course)}>
      <Tabs label="Course" links={links} currentHref={currentHref} />
      {currentHref === links.Students && can.manageCourse && (
        <p class="muted">
          To enrol the class, set an enrolment activity on the Assignments tab. A second one, on another day, lets more
          work be decided.
        </p>
      )}
      {currentHref === links.Students && <StudentList courseId={id} />}
      {currentHref === links.Assignments && <AssignmentList courseId={id} assignments={assignments} />}
      {currentHref === links.Sessions && (
        <>
          <SessionQueue scope={{ courseId: id }} />
          {can.identify && <UnknownTypistsCard courseId={id} />}
          {can.enroll && groups.length === 0 && (
            <AutoEnrollCard courseId={id} isOn={course.autoEnroll} onChanged={reload} />
          )}
        </>
      )}
    </Page>
  );
}
