import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncPage } from "../components/AsyncContent.js";
import { CourseLink } from "../components/links.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { formatDateTime } from "../messages/format.js";
import { type Assignment, ASSIGNMENT_QUERY } from "./assignment.js";
import { EditAssignmentCard } from "./EditAssignmentCard.js";
import { EnrollmentRoster } from "./EnrollmentRoster.js";
import { LinksCard } from "./LinksCard.js";
import { StudentWorkTable } from "./StudentWorkTable.js";

function AssignmentView({ assignment, reload }: { assignment: Assignment; reload(): void }): VNode {
  const { can } = useViewer();
  const { kind, title, instructions, dueAt, course, onPlatform } = assignment;
  const [isEditing, setEditing] = useState(false);
  const isEnrollment = kind === "ENROLLMENT";
  const summary = isEnrollment ? "Enrolment activity" : dueAt ? `Due ${formatDateTime(dueAt)}` : "No due date";
  function finishEditing(): void {
    setEditing(false);
    reload();
  }
  return (
    <Page
      title={title}
      subtitle={
        <>
          {course && (
            <>
              <CourseLink course={course} /> ·{" "}
            </>
          )}
          {summary}
        </>
      }
      actions={
        can.manageCourse && (
          <button aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
            Edit or delete
          </button>
        )
      }
    >
      {isEditing ? (
        <EditAssignmentCard assignment={assignment} onDone={finishEditing} />
      ) : (
        instructions && <p class="preserve-whitespace muted instructions">{instructions}</p>
      )}
      {isEnrollment ? <EnrollmentRoster assignment={assignment} /> : <StudentWorkTable assignment={assignment} />}
      {!onPlatform && can.review && <LinksCard assignment={assignment} />}
    </Page>
  );
}

export function AssignmentPage({ id }: { id: string }): VNode {
  const loadState = useQuery(ASSIGNMENT_QUERY, { id });
  return (
    <AsyncPage state={loadState} subject="the assignment">
      {({ assignment }) =>
        assignment ? (
          <AssignmentView assignment={assignment} reload={loadState.reload} />
        ) : (
          <NotFound noun="assignment" />
        )
      }
    </AsyncPage>
  );
}
