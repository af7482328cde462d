import type { AssignmentRecord, SubmissionRecord } from "../../store/coursework-records.js";

export interface DueStatus {
  dueAt: Date | null;
  isExtended: boolean;
  isLate: boolean;
}

/** An extension applies only while it is later than the assignment's due date. `submission` is undefined if there is none. */
export function getDueStatus(
  assignment: Pick<AssignmentRecord, "dueAt">,
  submission?: Pick<SubmissionRecord, "extendedDueAt" | "submittedAt">,
): DueStatus {
  const { extendedDueAt = null, submittedAt = null } = submission ?? {};
  const isExtended = assignment.dueAt !== null && extendedDueAt !== null && extendedDueAt > assignment.dueAt;
  const dueAt = isExtended ? extendedDueAt : assignment.dueAt;
  return { dueAt, isExtended, isLate: dueAt !== null && submittedAt !== null && submittedAt > dueAt };
}
