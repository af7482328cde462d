import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { Form, Field, readText } from "../components/Form.js";
import { CourseLink } from "../components/links.js";
import { Table } from "../components/Table.js";
import { formatCount } from "../messages/format.js";
import { updateRouteQuery, useRoute } from "../shell/route.js";
import { CourseSelect } from "./CourseSelect.js";
import { formatRoster, parseRoster } from "./roster-text.js";

const ROSTER_QUERY = graphql(`
  query CourseRoster($id: ID!) {
    course(id: $id) {
      id
      name
      roster {
        userId
        name
        groups
      }
    }
  }
`);

const SYNC_MUTATION = graphql(`
  mutation SyncRoster($input: RosterInput!) {
    syncRoster(input: $input) {
      id
    }
  }
`);

const ERASE_MUTATION = graphql(`
  mutation EraseCourseAndWork($courseId: ID!) {
    eraseCoursework(courseId: $courseId)
    eraseCourse(courseId: $courseId) {
      sessionsErased
    }
  }
`);

type Course = NonNullable<ResultOf<typeof ROSTER_QUERY>["course"]>;

const ROSTER_HINT =
  "One student on each line: their ID, their name, then any groups. Paste it from a spreadsheet. Use the same ID for a person in every course.";
const ERASE_WARNING =
  "This erases the course with all its typing, enrolled typing included, and its assignments, work and marks. It can't be undone.";

function RosterForm({ course, onSaved }: { course?: Course; onSaved(courseId: string): void }): VNode {
  async function saveRoster(form: FormData): Promise<void> {
    const courseId = course?.id ?? readText(form, "id");
    const members = parseRoster(String(form.get("roster")));
    if (!course && (await sendRequest(ROSTER_QUERY, { id: courseId })).course)
      throw new Error("A course already has this ID. Choose it above to change its students.");
    await sendRequest(SYNC_MUTATION, { input: { courseId, name: readText(form, "name") || null, members } });
    onSaved(courseId);
  }
  return (
    <Form submitLabel={course ? "Save course" : "Create course"} doneText="Saved." onSubmit={saveRoster}>
      {!course && <Field label="Course ID" name="id" required hint="Such as HIST101-2027. It can't be changed." />}
      <Field label="Course name" name="name" defaultValue={course?.name ?? ""} />
      <Field
        label="Students"
        name="roster"
        rows={8}
        hint={ROSTER_HINT}
        defaultValue={formatRoster(course?.roster ?? [])}
      />
    </Form>
  );
}

function CourseEditor({ id, onErased }: { id: string; onErased(): void }): VNode {
  const loadState = useQuery(ROSTER_QUERY, { id });
  return (
    <AsyncContent state={loadState} subject="the roster">
      {({ course }) =>
        !course ? (
          <p>There is no such course.</p>
        ) : (
          <>
            <p>
              <CourseLink course={course} /> has {formatCount(course.roster.length, "student")}. Give its teachers a
              role under Staff.
            </p>
            <RosterForm course={course} onSaved={loadState.reload} />
            <Table
              label="Students"
              class="list"
              rows={course.roster}
              columns={[
                { title: "ID", renderCell: ({ userId }) => userId },
                { title: "Name", renderCell: ({ name }) => <bdi>{name}</bdi> },
                { title: "Groups", renderCell: ({ groups }) => groups.join(", ") },
              ]}
            />
            <ConfirmButton
              label="Erase course"
              warning={ERASE_WARNING}
              onConfirm={() => sendRequest(ERASE_MUTATION, { courseId: id }).then(onErased)}
            />
          </>
        )
      }
    </AsyncContent>
  );
}

export function Rosters(): VNode {
  const courseId = useRoute().query.get("course") ?? "";
  const [erasedCount, setErasedCount] = useState(0);
  const selectCourse = (course: string): void => updateRouteQuery({ course });
  function finishErasure(): void {
    setErasedCount(erasedCount + 1);
    selectCourse("");
  }
  return (
    <Card
      title="Students and groups"
      hint="A platform's courses fill themselves. Add a course here if it has no platform."
    >
      <div class="form">
        <CourseSelect key={erasedCount} emptyLabel="A new course" value={courseId} onChange={selectCourse} />
      </div>
      {courseId ? (
        <CourseEditor key={courseId} id={courseId} onErased={finishErasure} />
      ) : (
        <RosterForm onSaved={selectCourse} />
      )}
    </Card>
  );
}
