import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import { sendQueuedBatches } from "../recorder/index.js";
import { WorkText } from "../shared/WorkText.js";
import type { WritingApi } from "./api.js";
import { AppealSection } from "./appeal.js";
import { formatDateTime } from "./format.js";

function describeEnrollment({ enrollment }: StudentWork): string {
  if (!enrollment) return "Your teacher will now confirm who took part.";
  const supervision = enrollment.supervised ? "as seen by your teacher" : "without supervision";
  return `Your typing is enrolled, ${supervision}. You may be asked to do this again on another day, which makes the check more reliable.`;
}

export function Receipt({
  api,
  work,
  submittedAt,
}: {
  api: WritingApi;
  work: StudentWork;
  submittedAt: string;
}): JSX.Element {
  const { mark, appeal, recording } = work;
  const heading = useRef<HTMLHeadingElement>(null);
  // The submit button, which had the focus, has been removed.
  useEffect(() => heading.current?.focus(), []);
  // Typing that was unsent at the hand-in is still queued in this browser, and no recorder runs here to send it.
  useEffect(() => void sendQueuedBatches({ server: location.origin, userId: recording.userId }), []);
  return (
    <section class="card stack">
      <h2 ref={heading} tabIndex={-1}>
        Handed in on {formatDateTime(submittedAt)}
        {work.isLate && ", late"}
      </h2>
      {work.kind === "ENROLLMENT" && (
        <p class={`notice ${work.enrollment?.supervised ? "good" : ""}`}>{describeEnrollment(work)}</p>
      )}
      {mark && (
        <div class="notice stack tight">
          <strong>
            Your mark: {mark.value} of {mark.maximum}
          </strong>
          {mark.comment && <p class="preserve-whitespace">{mark.comment}</p>}
        </div>
      )}
      {appeal && <AppealSection api={api} sessionId={recording.sessionId} appeal={appeal} />}
      <WorkText text={work.text} html={work.html} />
    </section>
  );
}
