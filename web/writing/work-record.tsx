import type { JSX } from "preact";
import type { StudentWorkRecord } from "../../src/protocols/student-pages.js";
import type { WritingApi } from "./api.js";
import { AppealSection } from "./appeal.js";
import { formatDateTime } from "./format.js";

const TYPING_DESCRIPTIONS: Record<StudentWorkRecord["typing"], string> = {
  KEYSTROKES: "Each key that you pressed is held, with its time, deleted text included.",
  FRAGMENTS: "Only timings are held, from which the text can't be put together.",
  NONE: "None of your typing is held for this work.",
};

/** One piece of work in the student's view of their data. */
export function WorkRecord({ api, record }: { api: WritingApi; record: StudentWorkRecord }): JSX.Element {
  const { id, title, courseName, startedAt, submittedAt, text, typing, enrollment, mark, appeal } = record;
  const time = submittedAt
    ? `Handed in ${formatDateTime(submittedAt)}`
    : `Not handed in${startedAt ? `, begun ${formatDateTime(startedAt)}` : ""}`;
  return (
    <li class="stack tight">
      <h4 dir="auto">{title ?? id}</h4>
      <p class="small muted">
        {courseName && `${courseName} · `}
        {time}
      </p>
      <p>
        {TYPING_DESCRIPTIONS[typing]}
        {enrollment &&
          ` It was enrolled as your usual typing by ${enrollment.voucherName} on ${formatDateTime(enrollment.vouchedAt)}, ${enrollment.supervised ? "with" : "without"} supervision.`}
        {typing !== "NONE" && submittedAt && !appeal.finding && " The result of its check has not been released."}
      </p>
      {mark && (
        <p class="preserve-whitespace">
          Mark: {mark.value} of {mark.maximum}. {mark.comment}
        </p>
      )}
      <AppealSection api={api} sessionId={id} appeal={appeal} />
      {text && (
        <details>
          <summary>The text</summary>
          <p class="prose">{text}</p>
        </details>
      )}
    </li>
  );
}
