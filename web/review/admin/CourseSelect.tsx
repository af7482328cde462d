import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Select } from "../components/Select.js";
import { getDisplayName } from "../messages/format.js";

const COURSES_QUERY = graphql(`
  query CourseNames($first: Int!, $after: String) {
    courses(first: $first, after: $after) {
      totalCount
      pageInfo {
        endCursor
        hasNextPage
      }
      nodes {
        id
        name
      }
    }
  }
`);

interface Props {
  /** The label of the option whose value is "". */
  emptyLabel: string;
  value: string;
  onChange(courseId: string): void;
}

/** An input with the name `courseId`. It loads the courses again for a `value` that it lacks, such as a new course. */
export function CourseSelect({ emptyLabel, value, onChange }: Props): VNode {
  const loadState = useLoad(() => loadAllPages(async (page) => (await sendRequest(COURSES_QUERY, page)).courses), []);
  useEffect(() => void (value && loadState.data?.every(({ id }) => id !== value) && loadState.reload()), [value]);
  return (
    <AsyncContent state={loadState} subject="the courses">
      {(courses) => (
        <Select<string>
          label="Course"
          name="courseId"
          value={value}
          options={{
            "": emptyLabel,
            ...Object.fromEntries(courses.map((course) => [course.id, getDisplayName(course)])),
          }}
          onChange={onChange}
        />
      )}
    </AsyncContent>
  );
}
