import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { graphql, type Enum } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Select } from "../components/Select.js";
import { ROLE_LABELS } from "../messages/labels.js";
import { CourseSelect } from "./CourseSelect.js";

const GROUPS_QUERY = graphql(`
  query CourseGroups($id: ID!) {
    course(id: $id) {
      roster {
        groups
      }
    }
  }
`);

export function readRole(form: FormData): { kind: Enum<"RoleKind">; courseId: string | null; groups: string[] } {
  if (form.get("courseId") === "") throw new Error("Choose a course, or tick “In every course”.");
  return {
    kind: form.get("kind") as Enum<"RoleKind">,
    courseId: form.get("courseId") as string | null,
    groups: form.getAll("groups").map(String),
  };
}

function GroupFields({ courseId }: { courseId: string }): VNode {
  return (
    <AsyncContent state={useQuery(GROUPS_QUERY, { id: courseId })} subject="the groups">
      {({ course }) => {
        const names = [...new Set(course?.roster.flatMap(({ groups }) => groups))].sort();
        return (
          names.length > 0 && (
            <fieldset class="scopes">
              <legend>Only these groups (tick none for the whole course)</legend>
              {names.map((name) => (
                <label key={name} class="checkbox">
                  <input type="checkbox" name="groups" value={name} />
                  {name}
                </label>
              ))}
            </fieldset>
          )
        );
      }}
    </AsyncContent>
  );
}

export function RoleFields(): VNode {
  const [kind, setKind] = useState<Enum<"RoleKind">>("TEACHER");
  const [courseId, setCourseId] = useState("");
  const [isInEveryCourse, setInEveryCourse] = useState(false);
  const needsCourse = kind !== "ADMIN" && !isInEveryCourse;
  return (
    <>
      <div class="row">
        <Select label="Role" name="kind" value={kind} options={ROLE_LABELS} onChange={setKind} />
        {needsCourse && <CourseSelect emptyLabel="Choose one" value={courseId} onChange={setCourseId} />}
      </div>
      {kind !== "ADMIN" && (
        <label class="checkbox">
          <input type="checkbox" checked={isInEveryCourse} onChange={() => setInEveryCourse(!isInEveryCourse)} />
          In every course
        </label>
      )}
      {needsCourse && courseId && <GroupFields key={courseId} courseId={courseId} />}
    </>
  );
}
