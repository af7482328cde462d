import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf, type Enum } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { EmptyState } from "../components/EmptyState.js";
import { ExportButton, type CsvRow } from "../components/ExportButton.js";
import { Table } from "../components/Table.js";
import { formatCount, formatDateTime } from "../messages/format.js";
import { STORED_FINDING_FRAGMENT, StoredFinding } from "../queue/StoredFinding.js";
import { buildHref } from "../shell/route.js";
import { type Assignment, requireAssignment } from "./assignment.js";
import { ExtensionCard } from "./ExtensionCard.js";
import { GradebookStatus } from "./GradebookStatus.js";
import { formatMark, SUBMISSION_SUMMARY_FRAGMENT } from "./submission.js";

const STUDENTS_QUERY = graphql(
  `
    query AssignmentStudents($id: ID!, $first: Int!, $after: String, $verify: Boolean!) {
      assignment(id: $id) {
        students(first: $first, after: $after) {
          totalCount
          pageInfo {
            endCursor
            hasNextPage
          }
          nodes {
            userId
            userName
            state
            dueAt
            extended
            late
            recordingDeclined
            submission {
              ...SubmissionSummary
            }
            session {
              needsALook @include(if: $verify)
              ...StoredFinding
            }
          }
        }
      }
    }
  `,
  [SUBMISSION_SUMMARY_FRAGMENT, STORED_FINDING_FRAGMENT],
);

type Student = NonNullable<ResultOf<typeof STUDENTS_QUERY>["assignment"]>["students"]["nodes"][number];

const STATE_LABELS: Record<Enum<"WorkState">, string> = {
  NOT_STARTED: "Not started",
  WRITING: "Still being written",
  REOPENED: "Reopened",
  HANDED_IN: "Handed in",
};

/** Why a student has no finding. */
function describeMissingFinding({ submission, recordingDeclined }: Student): string {
  if (!submission) return recordingDeclined ? "Nothing handed in; recording declined" : "Nothing handed in";
  return recordingDeclined ? "Recording declined" : "No typing held";
}

function renderFindingCell(student: Student): VNode {
  const { submission, session } = student;
  if (!submission) return <span class="muted">{describeMissingFinding(student)}</span>;
  if (!session) return <Badge tone="neutral">{describeMissingFinding(student)}</Badge>;
  return (
    <div class="row">
      <StoredFinding session={session} />
      {session.needsALook && (
        <a class="needs-review small" href={buildHref("sessions", session.id)}>
          Needs a look
        </a>
      )}
    </div>
  );
}

function renderStateCell({ state, submission, late, extended, dueAt }: Student): VNode {
  return (
    <>
      {submission ? formatDateTime(submission.submittedAt) : <span class="muted">{STATE_LABELS[state]}</span>}{" "}
      {late && <strong class="late">Late</strong>}
      {extended && dueAt && <div class="muted small">Extended to {formatDateTime(dueAt)}</div>}
    </>
  );
}

function toCsvRow(student: Student): CsvRow {
  const { userId, userName, state, dueAt, late, submission, session } = student;
  return {
    "Student ID": userId,
    Student: userName,
    "Handed in": submission?.submittedAt,
    Mark: submission?.mark,
    "Out of": submission?.maximumMark,
    Comment: submission?.comment,
    Finding: submission && session ? session.result?.verification.finding.label : describeMissingFinding(student),
    Status: STATE_LABELS[state],
    Due: dueAt,
    Late: late,
  };
}

function formatSummary(students: Student[]): string {
  const submissions = students.flatMap(({ submission }) => submission ?? []);
  const markedCount = submissions.filter(({ mark }) => mark !== null).length;
  return `${submissions.length} of ${formatCount(students.length, "student")} handed in · ${markedCount} marked`;
}

function WorkTable({ students }: { students: Student[] }): VNode {
  const { can } = useViewer();
  return (
    <Table<Student>
      label="Students"
      class="list"
      rows={students}
      columns={[
        {
          title: "Student",
          renderCell: ({ userId, userName, submission }) =>
            submission ? (
              <a dir="auto" href={buildHref("submissions", submission.id)}>
                {userName || userId}
              </a>
            ) : (
              <bdi>{userName || userId}</bdi>
            ),
        },
        can.verify && { title: "Finding", renderCell: renderFindingCell },
        { title: "Handed in", renderCell: renderStateCell },
        {
          title: "Mark",
          renderCell: ({ submission }) =>
            submission && (
              <>
                {formatMark(submission)}
                <GradebookStatus submission={submission} />
              </>
            ),
        },
      ]}
    />
  );
}

/** Every student of a writing assignment, with their finding and mark. */
export function StudentWorkTable({ assignment: { id, dueAt } }: { assignment: Assignment }): VNode {
  const { verify, review } = useViewer().can;
  const loadStudents = (): Promise<Student[]> =>
    loadAllPages(
      async (page) => requireAssignment(await sendRequest(STUDENTS_QUERY, { id, verify, ...page })).students,
    );
  const loadState = useLoad(loadStudents, [dueAt]);
  return (
    <AsyncContent state={loadState} subject="the students">
      {(students) => (
        <>
          <section class="card stack" aria-label="Students">
            <div class="toolbar">
              <p>{formatSummary(students)}</p>
              <ExportButton name="marks" loadRows={async () => (await loadStudents()).map(toCsvRow)} />
            </div>
            {students.length > 0 ? (
              <WorkTable students={students} />
            ) : (
              <EmptyState title="No students yet">
                They appear once the roster arrives, or when they open the assignment.
              </EmptyState>
            )}
          </section>
          {review && dueAt && students.length > 0 && (
            <ExtensionCard assignmentId={id} students={students} onChanged={loadState.reload} />
          )}
        </>
      )}
    </AsyncContent>
  );
}
