import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Appeal } from "../../src/protocols/student-pages.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { formatDateTime } from "./format.js";
import { ErrorAlert } from "./message.js";

/** Shows the released finding and the messages about it, and lets the student reply. */
export function AppealSection({
  api,
  sessionId,
  appeal: loadedAppeal,
}: {
  api: WritingApi;
  sessionId: string;
  appeal: Appeal;
}): JSX.Element | null {
  const [{ finding, messages }, setAppeal] = useState(loadedAppeal);
  const [text, setText] = useState("");
  const { isBusy, isDone, error, run } = useAction(async () => {
    setAppeal(await api.call<Appeal>("reply", { sessionId, text }));
    setText("");
  });
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    run();
  };
  if (!finding && messages.length === 0) return null;
  return (
    <div class="stack appeal">
      {finding && (
        <div class="stack tight">
          <strong>The typing check, as released by your instructor</strong>
          <p>{finding}</p>
        </div>
      )}
      {messages.length > 0 && (
        <ol class="messages" aria-label="Messages">
          {messages.map(({ author, sentAt, text }, index) => (
            <li key={index} class={`notice ${author === null ? "from-student" : ""}`}>
              <p class="small muted">
                {author ?? "You"}, {formatDateTime(sentAt)}
              </p>
              <p class="preserve-whitespace">{text}</p>
            </li>
          ))}
        </ol>
      )}
      {finding && (
        <form class="stack tight" onSubmit={handleSubmit}>
          <label class="field">
            Your reply
            <textarea rows={3} required value={text} onInput={(event) => setText(event.currentTarget.value)} />
          </label>
          <ErrorAlert text={error?.message} />
          <div class="row">
            <button aria-disabled={isBusy}>Send reply</button>
            <p class="small muted" role="status">
              {isDone ? "Your reply was sent." : "It stays with the finding, and your typing here isn't recorded."}
            </p>
          </div>
        </form>
      )}
    </div>
  );
}
