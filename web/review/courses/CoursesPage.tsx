import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useViewer } from "../api/viewer.js";
import { Badge } from "../components/Badge.js";
import { EmptyState } from "../components/EmptyState.js";
import { CourseLink } from "../components/links.js";
import { Page } from "../components/Page.js";
import { PaginatedList } from "../components/PaginatedList.js";
import { SearchField } from "../components/SearchField.js";
import { formatCount, formatNumber } from "../messages/format.js";
import { buildHref, updateRouteQuery, useRoute } from "../shell/route.js";

const COURSES_QUERY = graphql(`
  query Courses($search: String, $first: Int!, $after: String, $verify: Boolean!) {
    courses(filter: { search: $search }, first: $first, after: $after) {
      totalCount
      pageInfo {
        endCursor
        hasNextPage
      }
      nodes {
        id
        name
        users(first: 1) {
          totalCount
        }
        sessions(first: 1) {
          totalCount
        }
        flaggedSessions: sessions(first: 1, filter: { needsALook: true }) @include(if: $verify) {
          totalCount
        }
      }
    }
  }
`);

type Course = ResultOf<typeof COURSES_QUERY>["courses"]["nodes"][number];

export function CoursesPage(): VNode {
  const { verify, administer } = useViewer().can;
  const search = useRoute().query.get("search") ?? "";
  const emptyState = search ? (
    <EmptyState title="No courses match">Try a shorter part of the name.</EmptyState>
  ) : (
    <EmptyState title="No courses yet">
      A course appears once its roster or its first typing arrives. Work without one is under{" "}
      <a href={buildHref("sessions")}>all sessions</a>.
      {administer && (
        <>
          {" "}
          <a href={buildHref("admin")}>Set Keywitness up</a> to get started.
        </>
      )}
    </EmptyState>
  );
  const searchField = (
    <SearchField
      label="Find a course"
      placeholder="Name or ID"
      value={search}
      onChange={(search) => updateRouteQuery({ search })}
    />
  );
  return (
    <Page title="Courses" subtitle="Choose one to see what needs a look." actions={searchField}>
      <PaginatedList
        noun="course"
        loadPage={async (page) =>
          (await sendRequest(COURSES_QUERY, { search: search.trim(), verify, ...page })).courses
        }
        dependencies={search}
        emptyState={emptyState}
      >
        {(courses) => (
          <ul class="courses">
            {courses.map((course) => (
              <CourseCard key={course.id} course={course} />
            ))}
          </ul>
        )}
      </PaginatedList>
    </Page>
  );
}

function CourseCard({ course }: { course: Course }): VNode {
  const flaggedCount = course.flaggedSessions?.totalCount;
  return (
    <li class="card stack tight">
      <h2>
        <CourseLink course={course} />
      </h2>
      <p class="muted">
        {formatCount(course.users.totalCount, "student")} · {formatCount(course.sessions.totalCount, "session")}
      </p>
      {flaggedCount === 0 && <Badge tone="good">Nothing needs a look</Badge>}
      {flaggedCount ? (
        <Badge tone="attention">
          {formatNumber(flaggedCount)} {flaggedCount === 1 ? "needs" : "need"} a look
        </Badge>
      ) : null}
    </li>
  );
}
