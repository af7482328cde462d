import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import { record, type Recorder } from "../recorder/index.js";
import type { ApiError } from "../shared/api-error.js";
import type { WritingApi } from "./api.js";

/** The delay from a failed load of the consent to the next attempt. */
const RETRY_INTERVAL_MS = 5_000;

/**
 * Records `field` while the student consents, in a new stream each time that they do. If the server refuses the
 * recording, as after a new notice or a withdrawal in another window, `onConsentChange` gets the current consent.
 *
 * Returns a function that sends the queued events.
 */
export function useRecorder(
  api: WritingApi,
  work: StudentWork,
  field: RefObject<HTMLElement>,
  onConsentChange: (work: StudentWork) => void,
): () => Promise<void> {
  const recorder = useRef<Recorder>();
  const [restartCount, setRestartCount] = useState(0);
  const mayRecord = work.consent === "GIVEN";
  useLayoutEffect(() => {
    if (!mayRecord || !field.current) return;
    let isActive = true;
    const reloadConsent = async (): Promise<void> => {
      if (!isActive) return;
      const currentWork = await api.call<StudentWork>("work").catch(() => null);
      if (!isActive) return;
      if (!currentWork) return void setTimeout(reloadConsent, RETRY_INTERVAL_MS);
      onConsentChange(currentWork);
      // The student has already agreed again, in another window.
      if (currentWork.consent === "GIVEN") setRestartCount((count) => count + 1);
    };
    const fetchToken = async (): Promise<string> => {
      try {
        return (await api.call<{ token: string }>("recorder-token")).token;
      } catch (error) {
        if ((error as ApiError).code === "FORBIDDEN") void reloadConsent();
        throw error;
      }
    };
    recorder.current = record({
      field: field.current,
      server: location.origin,
      token: fetchToken,
      onStatus: (status) => status === "stopped" && void reloadConsent(),
      ...work.recording,
    });
    return () => {
      isActive = false;
      void recorder.current?.stop().catch(console.warn);
      recorder.current = undefined;
    };
  }, [mayRecord, restartCount]);
  // Events that can't be sent stay queued. The failure must not block the submission.
  return async () => recorder.current?.flush().catch(console.warn);
}
