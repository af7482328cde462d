import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { record, type Recorder } from "../../recorder/index.js";
import { resolveIngestUrl } from "../../recorder/ingest.js";
import { BatchQueue } from "../../recorder/queue.js";
import { sendRequest } from "../api/client.js";
import { getCurrentSignIn } from "../api/current-sign-in.js";
import { graphql } from "../api/graphql.js";
import { TRIAL_COURSE_ID } from "./trial.js";

const RECORDER_TOKEN_MUTATION = graphql(`
  mutation RecorderToken($input: RecorderTokenInput!) {
    createRecorderToken(input: $input) {
      token
    }
  }
`);

const STREAMS_QUERY = graphql(`
  query TrialStreams($id: ID!) {
    session(id: $id) {
      streams {
        id
      }
    }
  }
`);

const CLOSE_SESSION_MUTATION = graphql(`
  mutation Close($id: ID!, $text: String) {
    closeSession(sessionId: $id, finalText: $text) {
      id
    }
  }
`);

export interface RecordedField {
  ref: RefObject<HTMLTextAreaElement>;
  /** Incremented whenever new typing has reached the server. */
  version: number;
  /** Flushes the recorder and closes the session. */
  closeSession(): Promise<void>;
}

/** The minimum time between changes of `version`. Each causes a verification query, which adds an audit entry. */
const FLUSH_INTERVAL_MS = 3000;

/** Removes the session's unsent keystrokes from `localStorage`. */
function deleteQueuedBatches(userId: string, sessionId: string): void {
  const queue = new BatchQueue([resolveIngestUrl(location.origin), userId, sessionId]);
  for (const key of queue.listKeys()) queue.remove(key);
}

export function useRecordedField(userId: string, sessionId: string): RecordedField {
  const ref = useRef<HTMLTextAreaElement>(null);
  const recorderRef = useRef<Recorder>();
  const [version, setVersion] = useState(0);

  useLayoutEffect(() => {
    const field = ref.current as HTMLTextAreaElement;
    const input = { userId, sessionId, courseId: TRIAL_COURSE_ID };
    const signIn = getCurrentSignIn();
    // The recorder retries after it is stopped, and must not get a token from a later sign-in.
    const fetchToken = async (): Promise<string> => {
      signIn?.signal.throwIfAborted();
      return (await sendRequest(RECORDER_TOKEN_MUTATION, { input }, signIn)).createRecorderToken.token;
    };
    const recorder = record({ field, server: location.origin, token: fetchToken, ...input });
    recorderRef.current = recorder;
    field.focus();

    // A failed flush needs no message here: the recorder's indicator shows it, and the recorder retries.
    let flushedText = "";
    const timer = setInterval(() => {
      if (field.value === flushedText) return;
      flushedText = field.value;
      recorder.flush().then(
        () => setVersion((previousVersion) => previousVersion + 1),
        () => (flushedText = ""),
      );
    }, FLUSH_INTERVAL_MS);
    return () => {
      clearInterval(timer);
      recorder.stop().catch(() => {});
      if (signIn?.signal.aborted) deleteQueuedBatches(userId, sessionId);
    };
  }, []);

  async function closeSession(): Promise<void> {
    const text = recorderRef.current?.text();
    await recorderRef.current?.flush();
    // After a reload the field lacks the earlier typing, so it isn't the session's text.
    const { session } = await sendRequest(STREAMS_QUERY, { id: sessionId });
    if (!session) throw new Error("Type something first.");
    await sendRequest(CLOSE_SESSION_MUTATION, {
      id: sessionId,
      text: text && session.streams.length === 1 ? text : null,
    });
  }
  return { ref, version, closeSession };
}
