import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { StudentProgress } from "../../src/protocols/student-pages.js";
import type { WritingApi } from "./api.js";

/** The intervals between requests, while the student is typing and while they are not. */
const POLL_INTERVALS_MS = { typing: 3_000, idle: 9_000 };

const TOUCH_DEVICE_MESSAGE =
  "This looks like a phone or tablet. An on-screen keyboard shows no typing rhythm, so use a computer or attach a keyboard.";

interface Props {
  api: WritingApi;
  /** Returns a value that changes with the text. */
  getRevision(): number;
  flushRecorder(): Promise<void>;
  /** Called when the work has been handed in elsewhere, as by the teacher's confirmation. */
  onSubmitted(): void;
}

function useProgress(props: Props): StudentProgress | undefined {
  const [progress, setProgress] = useState<StudentProgress>();
  const latestProps = useRef(props);
  latestProps.current = props;
  useEffect(() => {
    let lastPoll = { revision: -1, time: 0 };
    let isPolling = false;
    const pollProgress = async (): Promise<void> => {
      const { api, getRevision, flushRecorder, onSubmitted } = latestProps.current;
      if (isPolling || (getRevision() === lastPoll.revision && Date.now() - lastPoll.time < POLL_INTERVALS_MS.idle))
        return;
      isPolling = true;
      lastPoll = { revision: getRevision(), time: Date.now() };
      await flushRecorder();
      // The next poll is the retry of a failed one, and the editor reports a lost connection.
      const loaded = await api.call<StudentProgress>("progress").catch(() => null);
      isPolling = false;
      if (loaded) setProgress(loaded);
      if (loaded?.isSubmitted) onSubmitted();
    };
    void pollProgress();
    const timer = setInterval(pollProgress, POLL_INTERVALS_MS.typing);
    return () => clearInterval(timer);
  }, []);
  return progress;
}

export function EnrollmentProgress(props: Props): JSX.Element {
  const { fraction = 0, problem = null } = useProgress(props) ?? {};
  const isTouchDevice = matchMedia("(pointer: coarse) and (not (any-pointer: fine))").matches;
  const warning = problem ?? (isTouchDevice && fraction === 0 ? TOUCH_DEVICE_MESSAGE : null);
  return (
    <div class="stack tight">
      {warning && (
        <p class="notice attention" role="alert">
          {warning}
        </p>
      )}
      <progress aria-label="Your progress" value={fraction} />
      <p class="small">
        {fraction < 1 && `${Math.floor(100 * fraction)}% of the typing that is needed. Pasted text doesn't count.`}
        <strong role="status">{fraction >= 1 && "That is enough. Finish your sentence, then hand it in."}</strong>
      </p>
    </div>
  );
}
