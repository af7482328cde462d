import type { VNode } from "preact";
import { type Enum } from "../api/graphql.js";
import { Badge } from "../components/Badge.js";
import { Table } from "../components/Table.js";
import { formatCount, formatDateTime, formatPercent } from "../messages/format.js";
import { buildHref } from "../shell/route.js";
import { SessionEnrollmentBadge } from "../student/Enrollment.js";
import { canBeConfirmed, type RosterStudent } from "./roster.js";

/** Typing that began longer ago than a lesson may have been done elsewhere. */
const MAX_LESSON_DURATION_MS = 3 * 3_600_000;

const DEFECT_PROBLEMS: Record<Enum<"Defect">, string> = {
  TOUCH_KEYBOARD: "Needs a physical keyboard",
  COARSE_CLOCK: "Needs another browser",
  INPUT_METHOD: "Using an input method",
  MACHINE_KEYS: "Keys sent by software",
  MASKED_KEYS: "Needs another browser",
  NOT_PROSE: "Not writing sentences",
};

function renderStatusCell(student: RosterStudent): VNode {
  const { session, state, progress, defect, recordingDeclined } = student;
  if (session?.enrollment) return <SessionEnrollmentBadge enrollment={session.enrollment} />;
  if (recordingDeclined) return <Badge tone="neutral">Recording declined</Badge>;
  if (defect && progress < 1) return <Badge tone="attention">{DEFECT_PROBLEMS[defect]}</Badge>;
  if (state === "NOT_STARTED") return <span class="muted">Not started</span>;
  if (progress >= 1) return <strong>Ready to confirm</strong>;
  return <>{state === "HANDED_IN" ? "Handed in early" : "Writing"}</>;
}

function renderStartCell({ session }: RosterStudent): VNode | null {
  if (!session) return null;
  const isEarlier = !session.enrollment && Date.now() - Date.parse(session.createdAt) > MAX_LESSON_DURATION_MS;
  return (
    <a class={isEarlier ? "late" : "muted"} href={buildHref("sessions", session.id)}>
      {formatDateTime(session.createdAt)}
    </a>
  );
}

interface Props {
  students: RosterStudent[];
  /** Undefined if the viewer can't enroll. */
  selectedIds?: ReadonlySet<string>;
  onToggle(userId: string): void;
}

export function RosterTable({ students, selectedIds, onToggle }: Props): VNode {
  const renderNameCell = (student: RosterStudent): VNode => (
    <label class="checkbox">
      {selectedIds && (
        <input
          type="checkbox"
          disabled={!canBeConfirmed(student)}
          checked={selectedIds.has(student.userId)}
          onChange={() => onToggle(student.userId)}
        />
      )}
      <bdi>{student.userName || student.userId}</bdi>
    </label>
  );
  return (
    <Table<RosterStudent>
      label="Roster"
      class="list"
      rows={students}
      getKey={({ userId }) => userId}
      columns={[
        { title: "Student", renderCell: renderNameCell },
        { title: "Status", renderCell: renderStatusCell },
        {
          title: "Usable typing",
          class: "progress-cell",
          renderCell: ({ userId, userName, progress }) => (
            <div class="row">
              <progress aria-label={`Usable typing of ${userName || userId}`} value={progress} />
              <span class="small">{formatPercent(progress)}</span>
            </div>
          ),
        },
        { title: "Began", renderCell: renderStartCell, class: "small" },
        {
          title: "Already enrolled",
          renderCell: ({ user }) =>
            user?.enrollment.dayCount ? `Typing from ${formatCount(user.enrollment.dayCount, "day")}` : null,
          class: "small",
        },
      ]}
    />
  );
}
