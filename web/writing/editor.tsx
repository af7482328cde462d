import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { Draft, type DraftStatus, getWorkContent } from "./draft.js";
import { SubmitButton } from "./submit-button.js";
import { ErrorAlert } from "./message.js";
import { useRecorder } from "./use-recorder.js";
import { EnrollmentProgress } from "./enrollment-progress.js";
import { countWords, createRichEditor, replaceEditorContent, type RichEditor } from "./rich-editor.js";
import { Toolbar } from "./toolbar.js";

interface Props {
  api: WritingApi;
  work: StudentWork;
  onSubmitted(work: StudentWork): void;
  onConsentChange(work: StudentWork): void;
}

const STATUS_TEXT: Record<DraftStatus["kind"], string> = {
  loaded: "As last saved",
  saved: "Draft saved",
  saving: "Saving…",
  failed: "Not saved",
  conflict: "Not saved",
};

const NOT_RECORDING_TEXT: Partial<Record<StudentWork["consent"], string>> = {
  REFUSED: "Your typing is not being recorded.",
  UNASKED: "Your typing is not being recorded, because the notice above has changed. You can go on writing.",
};

const LABEL_ID = "text-label";

function formatWordCount(count: number): string {
  return `${count.toLocaleString("en")} ${count === 1 ? "word" : "words"}`;
}

export function Editor({ api, work, onSubmitted, onConsentChange }: Props): JSX.Element {
  const [draft] = useState((): Draft => new Draft(api, work, (nextStatus) => setStatus(nextStatus)));
  const [status, setStatus] = useState<DraftStatus>({ kind: draft.isSaved ? "loaded" : "saving" });
  const [wordCount, setWordCount] = useState(0);
  const [editor, setEditor] = useState<RichEditor>();
  const field = useRef<HTMLDivElement>(null);
  const isEnrollment = work.kind === "ENROLLMENT";
  // Submitting and resolving a conflict share one action, so that they can't overlap.
  const { isBusy, error, run } = useAction((task: () => Promise<void>) => task());
  // Must precede `useRecorder`, so that the recorder takes the draft as the field's initial text.
  useLayoutEffect(() => {
    const created = createRichEditor(field.current as HTMLElement, LABEL_ID, draft.content, (html) => {
      draft.setContent({ html });
      setWordCount(countWords(created));
    });
    setEditor(created);
    setWordCount(countWords(created));
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => editor?.setEditable(!isBusy, false), [isBusy]);
  const flushRecorder = useRecorder(api, work, field, onConsentChange);

  const submitDraft = async (): Promise<void> => {
    await flushRecorder();
    onSubmitted(await draft.submit());
  };
  const resolveConflict = async (shouldKeepLocalText: boolean): Promise<void> => {
    const serverWork = await api.call<StudentWork>("work");
    if (serverWork.submittedAt && shouldKeepLocalText) {
      throw new Error("The other text has been handed in. Copy this one if you need it.");
    }
    if (serverWork.submittedAt) {
      draft.close();
      return onSubmitted(serverWork);
    }
    draft.replaceRevision(serverWork.revision, shouldKeepLocalText ? draft.content : getWorkContent(serverWork));
    if (shouldKeepLocalText || !editor) return;
    replaceEditorContent(editor, draft.content);
    setWordCount(countWords(editor));
  };

  return (
    <section class="stack">
      {status.kind === "failed" && (
        <ErrorAlert
          text={`Your latest changes are not saved. ${status.message} Copy your text before you leave this page.`}
        />
      )}
      {status.kind === "conflict" && (
        <div class="notice attention row" role="alert">
          <p>{status.message}</p>
          <button onClick={() => run(() => resolveConflict(true))}>Keep this text</button>
          <button onClick={() => run(() => resolveConflict(false))}>Load the other text</button>
        </div>
      )}
      {isEnrollment && (
        <EnrollmentProgress
          api={api}
          getRevision={() => draft.revision}
          flushRecorder={flushRecorder}
          onSubmitted={() => run(() => resolveConflict(false))}
        />
      )}
      <div class="stack tight">
        <div class="row space-between">
          <strong id={LABEL_ID}>Your text</strong>
          <span class="small muted">
            {formatWordCount(wordCount)}
            {(status.kind !== "loaded" || wordCount > 0) && ` · ${STATUS_TEXT[status.kind]}`}
          </span>
        </div>
        <div>
          {editor && !isEnrollment && <Toolbar editor={editor} />}
          <div key="field" ref={field} />
        </div>
        <p class="small" role="status">
          {NOT_RECORDING_TEXT[work.consent]}
        </p>
      </div>
      <ErrorAlert text={error?.message} />
      <SubmitButton isBusy={isBusy} onConfirm={() => run(submitDraft)} />
    </section>
  );
}
