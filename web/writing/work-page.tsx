import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { Editor } from "./editor.js";
import { Message } from "./message.js";
import { ConsentNotice } from "./consent-notice.js";
import { formatDateTime } from "./format.js";
import { Receipt } from "./receipt.js";
import { StudentDataDisclosure } from "./student-data.js";

const DECLINED_ENROLLMENT_MESSAGE =
  "This activity only records your typing, so there is nothing to do. Declining is your right, and doesn't count against you.";

function WorkHeader({ work }: { work: StudentWork }): JSX.Element {
  const { kind, title, instructions, studentName, dueAt, isExtended, submittedAt, reopening } = work;
  const isOverdue = dueAt !== null && !submittedAt && new Date(dueAt) < new Date();
  return (
    <header class="stack tight">
      <h1>{title}</h1>
      <p class="small muted">
        <bdi>{studentName}</bdi>
        {dueAt && ` · Due ${formatDateTime(dueAt)}${isExtended ? " (extended for you)" : ""}`}
      </p>
      <p class="preserve-whitespace">{instructions}</p>
      {kind === "ENROLLMENT" && !submittedAt && (
        <p class="small muted">
          Your later work is compared with this typing. Your teacher sees your progress, can end the activity for you,
          and can then read what you wrote.
        </p>
      )}
      {isOverdue && (
        <p class="notice attention">
          The due date has passed. You can still hand in, and your work will be marked as late.
        </p>
      )}
      {reopening && (
        <div class="notice stack tight">
          <strong>Your teacher reopened this work on {formatDateTime(reopening.at)}.</strong>
          {reopening.reason && <p class="preserve-whitespace">{reopening.reason}</p>}
        </div>
      )}
    </header>
  );
}

export function WorkPage({ api }: { api: WritingApi }): JSX.Element {
  const [work, setWork] = useState<StudentWork>();
  const { error, run: loadWork } = useAction(async () => setWork(await api.call<StudentWork>("work")));
  useEffect(() => loadWork(), []);
  useEffect(() => void (document.title = work?.title ?? document.title), [work?.title]);

  // Once shown, the editor stays through a new notice, since it may hold unsaved text.
  const hasStarted = useRef(false);
  hasStarted.current ||= work !== undefined && work.consent !== "UNASKED";
  // Takes no other property: `submittedAt` from another window would remove the editor and its unsaved text.
  const updateConsent = ({ consent, notice }: StudentWork): void =>
    setWork((previousWork) => previousWork && { ...previousWork, consent, notice });

  if (error) {
    return (
      <Message title="Keywitness can't open this" text={error.message}>
        <div>
          <button onClick={() => loadWork()}>Try again</button>
        </div>
      </Message>
    );
  }
  if (!work) return <p role="status">Opening your work…</p>;
  const { kind, submittedAt, consent } = work;
  const isEnrollmentDeclined = kind === "ENROLLMENT" && consent === "REFUSED";
  return (
    <>
      <WorkHeader work={work} />
      {(!submittedAt || consent !== "UNASKED") && (
        <ConsentNotice api={api} work={work} hasStarted={hasStarted.current} onChange={updateConsent} />
      )}
      {submittedAt && <Receipt api={api} work={work} submittedAt={submittedAt} />}
      {!submittedAt && isEnrollmentDeclined && <p class="notice">{DECLINED_ENROLLMENT_MESSAGE}</p>}
      {!submittedAt && hasStarted.current && (
        <div hidden={isEnrollmentDeclined}>
          <Editor api={api} work={work} onSubmitted={setWork} onConsentChange={updateConsent} />
        </div>
      )}
      <StudentDataDisclosure api={api} />
    </>
  );
}
