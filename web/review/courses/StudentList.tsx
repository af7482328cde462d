import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { loadAllPages, type PageLoader } from "../api/pagination.js";
import { EmptyState } from "../components/EmptyState.js";
import { type CsvRow, ExportButton } from "../components/ExportButton.js";
import { StudentLink } from "../components/links.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { SearchField } from "../components/SearchField.js";
import { type Column, Table } from "../components/Table.js";
import { parseRoute, updateRouteQuery, useRoute } from "../shell/route.js";
import { ENROLLMENT_FRAGMENT, EnrollmentBadge, formatEnrolledTyping } from "../student/Enrollment.js";

const STUDENTS_QUERY = graphql(
  `
    query Students($filter: UserFilter, $first: Int!, $after: String) {
      users(filter: $filter, first: $first, after: $after) {
        totalCount
        pageInfo {
          endCursor
          hasNextPage
        }
        nodes {
          id
          name
          enrollment {
            ...Enrollment
          }
        }
      }
    }
  `,
  [ENROLLMENT_FRAGMENT],
);

type Student = ResultOf<typeof STUDENTS_QUERY>["users"]["nodes"][number];

const COLUMNS: Column<Student>[] = [
  { title: "Student", renderCell: (user) => <StudentLink user={user} /> },
  { title: "ID", renderCell: ({ id }) => id, class: "muted" },
  { title: "Enrolment", renderCell: ({ enrollment }) => <EnrollmentBadge state={enrollment} /> },
  { title: "Enrolled typing", renderCell: ({ enrollment }) => formatEnrolledTyping(enrollment) },
];

function toCsvRow({ id, name, enrollment }: Student): CsvRow {
  return {
    "Student ID": id,
    Student: name,
    "Enough enrolled": enrollment.enough,
    "Enrolled sessions": enrollment.sessionCount,
    "Enrolled keystrokes": enrollment.keystrokeCount,
    "Keystrokes needed": enrollment.keystrokesNeeded,
    "Unsupervised sessions": enrollment.unsupervisedSessionCount,
    "Days of enrolment": enrollment.dayCount,
  };
}

export function StudentList({ courseId }: { courseId: string }): VNode {
  const search = useRoute().query.get("search") ?? "";
  // The search field updates the route when it loses the focus, which can be after the last render.
  const loadPage: PageLoader<Student> = async (page) =>
    (await sendRequest(STUDENTS_QUERY, { filter: { courseId, search: parseRoute().query.get("search") }, ...page }))
      .users;
  const emptyState = search ? (
    <EmptyState title="No students match">Try a shorter part of the name.</EmptyState>
  ) : (
    <EmptyState title="No students yet">They appear once the roster arrives, or when they first type.</EmptyState>
  );
  return (
    <section class="card stack" aria-label="Students">
      <div class="toolbar screen-only">
        <SearchField
          label="Search"
          placeholder="Name or ID"
          value={search}
          onChange={(search) => updateRouteQuery({ search })}
        />
        <ExportButton name="students" loadRows={async () => (await loadAllPages(loadPage)).map(toCsvRow)} />
      </div>
      <PaginatedList noun="student" loadPage={loadPage} dependencies={[courseId, search]} emptyState={emptyState}>
        {(students) => <Table label="Students" class="list" columns={COLUMNS} rows={students} />}
      </PaginatedList>
    </section>
  );
}
