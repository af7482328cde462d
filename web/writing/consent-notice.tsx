import type { JSX } from "preact";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import type { ApiError } from "../shared/api-error.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { ErrorAlert } from "./message.js";

interface Props {
  api: WritingApi;
  work: StudentWork;
  /** True if the editor is already open. */
  hasStarted: boolean;
  onChange(work: StudentWork): void;
}

const SUMMARY_BY_CONSENT: Record<StudentWork["consent"], string> = {
  UNASKED: "Before you write: may your typing be recorded?",
  GIVEN: "You have agreed to the recording of your typing",
  REFUSED: "You have chosen not to be recorded",
};

const CHANGED_NOTICE_SUMMARY = "The notice has changed: may your typing still be recorded?";

/** The buttons for agreeing and refusing have the same style, so that the page favors neither. */
export function ConsentNotice({ api, work, hasStarted, onChange }: Props): JSX.Element {
  const { consent, notice } = work;
  const saveChoice = async (given: boolean): Promise<void> => {
    try {
      onChange(await api.call<StudentWork>("consent", { given, noticeVersion: notice.version }));
    } catch (error) {
      if ((error as ApiError).code !== "CONFLICT") throw error;
      onChange(await api.call<StudentWork>("work"));
      throw new Error("The notice has just changed. Read it again, then choose.", { cause: error });
    }
  };
  const { isBusy, error, run } = useAction(saveChoice);
  const renderChoiceButton = (given: boolean, label: string): JSX.Element => (
    <button aria-disabled={isBusy} onClick={() => run(given)}>
      {label}
    </button>
  );
  return (
    <section class="card stack" aria-label="Recording">
      <details open={consent === "UNASKED"}>
        <summary>{hasStarted && consent === "UNASKED" ? CHANGED_NOTICE_SUMMARY : SUMMARY_BY_CONSENT[consent]}</summary>
        <div class="stack">
          <p class="preserve-whitespace">{notice.text}</p>
          <div class="row">
            {consent !== "GIVEN" && renderChoiceButton(true, "I agree to be recorded")}
            {consent === "UNASKED" && renderChoiceButton(false, "Go on without recording")}
            {consent === "GIVEN" && renderChoiceButton(false, "Withdraw my agreement")}
          </div>
        </div>
      </details>
      <ErrorAlert text={error?.message} />
    </section>
  );
}
