import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useLoad } from "../api/use-load.js";
import { usePolling } from "../api/use-polling.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { EmptyState } from "../components/EmptyState.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { formatCount } from "../messages/format.js";
import type { Assignment } from "./assignment.js";
import { canBeConfirmed, loadRoster, type RosterStudent } from "./roster.js";
import { RosterTable } from "./RosterTable.js";

const CONFIRM_MUTATION = graphql(`
  mutation ConfirmEnrollment($assignmentId: ID!, $userIds: [ID!]!, $supervised: Boolean!) {
    confirmEnrollment(assignmentId: $assignmentId, userIds: $userIds, supervised: $supervised) {
      userId
      userName
      outcome
    }
  }
`);

type Confirmation = ResultOf<typeof CONFIRM_MUTATION>["confirmEnrollment"][number];

const POLL_INTERVAL_MS = 3_000;
/** A request for this many students ends well within a proxy's timeout. */
const CONFIRMATION_BATCH_SIZE = 50;
const HINT =
  "It updates as students type. Tick those whom you saw typing, then confirm. That ends the activity for them.";

function describeConfirmations(confirmations: Confirmation[]): string {
  const skippedNames = confirmations
    .filter(({ outcome }) => outcome !== "ENROLLED")
    .map(({ userId, userName }) => userName || userId);
  const enrolled = `${formatCount(confirmations.length - skippedNames.length, "student")} enrolled.`;
  return skippedNames.length === 0
    ? enrolled
    : `${enrolled} Not enrolled, with too little usable typing: ${skippedNames.join(", ")}.`;
}

function SecondDayAdvice({ students }: { students: RosterStudent[] }): VNode | null {
  const singleDayCount = students.filter(({ user }) => user?.enrollment.dayCount === 1).length;
  if (singleDayCount === 0) return null;
  return (
    <p class="notice">
      <strong>Run a second activity on another day.</strong> The enrolled typing of{" "}
      {formatCount(singleDayCount, "student")} is all from one day. People type a little differently from day to day, so
      a second day lets more of their work be decided.
    </p>
  );
}

export function EnrollmentRoster({ assignment: { id } }: { assignment: Assignment }): VNode {
  const { can } = useViewer();
  const loadState = useLoad(() => loadRoster(id), []);
  usePolling(loadState, POLL_INTERVAL_MS);
  const [selectedIds, setSelectedIds] = useState<ReadonlySet<string>>(new Set());
  const [outcomeText, setOutcomeText] = useState("");
  function toggleStudent(userId: string): void {
    const nextIds = new Set(selectedIds);
    if (!nextIds.delete(userId)) nextIds.add(userId);
    setSelectedIds(nextIds);
  }
  const confirmAction = useAction(async (supervised: boolean) => {
    if (selectedIds.size === 0) throw new Error("Tick the students first.");
    const confirmations: Confirmation[] = [];
    for (const userIds = [...selectedIds]; userIds.length > 0;) {
      const variables = { assignmentId: id, userIds: userIds.splice(0, CONFIRMATION_BATCH_SIZE), supervised };
      confirmations.push(...(await sendRequest(CONFIRM_MUTATION, variables)).confirmEnrollment);
    }
    setOutcomeText(describeConfirmations(confirmations));
    setSelectedIds(new Set());
    loadState.reload();
  });
  return (
    <Card title="Live roster" hint={can.enroll && HINT}>
      <AsyncContent state={loadState} subject="the roster">
        {(students) => {
          if (students.length === 0)
            return (
              <EmptyState title="No students yet">
                They appear once the roster arrives, or when they open the activity.
              </EmptyState>
            );
          const readyIds = students
            .filter((student) => canBeConfirmed(student) && student.progress >= 1)
            .map(({ userId }) => userId);
          return (
            <>
              <div class="toolbar">
                <p>
                  {students.filter(({ session }) => session?.enrollment).length} of{" "}
                  {formatCount(students.length, "student")} enrolled · {readyIds.length} ready to confirm
                </p>
                {can.enroll && (
                  <button onClick={() => setSelectedIds(new Set([...selectedIds, ...readyIds]))}>
                    Tick all who are ready
                  </button>
                )}
              </div>
              <RosterTable
                students={students}
                selectedIds={can.enroll ? selectedIds : undefined}
                onToggle={toggleStudent}
              />
              {can.enroll && (
                <div class="row">
                  <button class="primary" aria-disabled={confirmAction.isBusy} onClick={() => confirmAction.run(true)}>
                    Confirm that they were in the room
                  </button>
                  <button aria-disabled={confirmAction.isBusy} onClick={() => confirmAction.run(false)}>
                    Enrol them as unsupervised
                  </button>
                  <p class="small" role="status">
                    {confirmAction.isBusy
                      ? "Enrolling…"
                      : selectedIds.size > 0
                        ? `${selectedIds.size} ticked`
                        : outcomeText}
                  </p>
                  <ErrorNotice error={confirmAction.error} />
                </div>
              )}
              <SecondDayAdvice students={students} />
            </>
          );
        }}
      </AsyncContent>
    </Card>
  );
}
