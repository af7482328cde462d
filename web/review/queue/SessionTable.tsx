import type { VNode } from "preact";
import { useViewer } from "../api/viewer.js";
import { CourseLink, SessionLink, StudentLink } from "../components/links.js";
import { Table } from "../components/Table.js";
import { formatDateTime } from "../messages/format.js";
import { DECISION_LABELS } from "../messages/labels.js";
import { SessionEnrollmentBadge } from "../student/Enrollment.js";
import type { QueuedSession } from "./sessions.js";
import { StoredFinding } from "./StoredFinding.js";

/** The course or user whose sessions are listed. The table omits the column for each field that is set. */
export interface SessionScope {
  courseId?: string;
  userId?: string;
}

export function SessionTable({ sessions, scope }: { sessions: QueuedSession[]; scope: SessionScope }): VNode {
  const { can } = useViewer();
  return (
    <Table
      label="Sessions"
      class="list"
      rows={sessions}
      columns={[
        { title: "Session", renderCell: renderSessionCell },
        !scope.userId && { title: "Student", renderCell: ({ user }) => <StudentLink user={user} /> },
        !scope.courseId && {
          title: "Course",
          renderCell: ({ course }) => (course ? <CourseLink course={course} /> : "No course"),
        },
        can.verify && { title: "Finding", renderCell: (session) => <StoredFinding session={session} /> },
        { title: "Status", renderCell: renderStatusCell },
        { title: "Started", renderCell: ({ createdAt }) => formatDateTime(createdAt), class: "muted small" },
      ]}
    />
  );
}

function renderSessionCell({ id, title, phraseId }: QueuedSession): VNode {
  return (
    <>
      <SessionLink id={id} title={title} />
      {phraseId !== null && <span class="muted small"> pass phrase</span>}
    </>
  );
}

function renderStatusCell(session: QueuedSession): VNode {
  const { needsALook, review, replies, enrollment, closedAt, draft } = session;
  if (review && replies?.at(-1)?.reviewNumber === review.number)
    return <strong class="needs-review">Student replied</strong>;
  if (needsALook) return <strong class="needs-review">Needs a look</strong>;
  if (review) return <>{DECISION_LABELS[review.decision]}</>;
  if (enrollment) return <SessionEnrollmentBadge {...session} enrollment={enrollment} />;
  return <span class="muted">{closedAt && !draft ? "Handed in" : "Still being written"}</span>;
}
