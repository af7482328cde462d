/** The members of a TinyMCE editor that the recorder uses. */
export interface Editor {
  initialized?: boolean;
  removed?: boolean;
  isHidden?(): boolean;
  getElement?(): HTMLElement | null;
  getBody(): HTMLElement;
  getContainer(): HTMLElement;
  on(name: string, listener: () => void): unknown;
}

/**
 * - `recording`: typing is being recorded and sent.
 * - `waiting`: the server is unreachable or busy, or there is no token yet. Recording continues, and the batches are sent later.
 * - `refused`: the server rejected the token or a batch. Recording continues, and the batches are kept in the browser.
 * - `blocked`: text arrives without key events, so only the edits are recorded.
 * - `paused`: the field is absent or hidden. Recording resumes when it appears.
 * - `stopped`: nothing more is recorded.
 */
export type Status = "recording" | "waiting" | "refused" | "blocked" | "paused" | "stopped";

export interface QueueOptions {
  /** The URL of the Keywitness server, such as `https://keywitness.example.edu`. */
  server: string;
  /** The user who is signed in. Without it, every user's batches are sent, and no token is renewed. */
  userId?: string;
}

export interface UploadOptions extends QueueOptions {
  sessionId: string;
  /** The user whom the token was created for. */
  userId: string;
  /** The phrase being typed, if the session is an attempt at a pass phrase. */
  phraseId?: string;
  /** A token from `createRecorderToken`, or a function that is called again whenever the server rejects its token. */
  token?: string | (() => Promise<string>);
  /** A URL of the site that answers a POST with `{ "token": "…" }` for this session. Required without `token`. */
  tokenUrl?: string;
}

export interface RecorderOptions extends UploadOptions {
  /** A textarea, a text input, a contenteditable element, a CSS selector for one of these, or a TinyMCE editor. */
  field: HTMLElement | string | Editor;
  /** The indicator's text while recording, or its text for each status. */
  label?: string | Partial<Record<Status, string>>;
  /** Called at each change of status. `reason` is meant for developers. */
  onStatus?: (status: Status, reason?: string) => void;
}

export interface Recorder {
  /**
   * Resolves once the server has stored everything typed so far. Rejects if the server rejects a batch or the token, or
   * after 10 seconds. The batches then stay queued and are retried.
   */
  flush(): Promise<void>;
  /** Ends the recording at once, removes the indicator, and flushes. */
  stop(): Promise<void>;
  /** Returns the field's plain text, to pass to `closeSession` as `finalText`. */
  text(): string;
}
