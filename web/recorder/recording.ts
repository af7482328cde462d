import { sendQueuedBatches } from "./backlog.js";
import { Capture } from "./capture.js";
import { FieldLocator, isEditor, type LocatedField } from "./field-locator.js";
import { assertRecordable, isPassword, readFieldText } from "./field.js";
import { createIndicator, type Indicator } from "./indicator.js";
import type { UploadFailure } from "./ingest.js";
import { getPageState } from "./page-state.js";
import type { RecorderOptions, Status } from "./types.js";
import { Uploader } from "./uploader.js";

/** The most typing that a browser crash can lose. A normal page unload loses none. */
const BATCH_INTERVAL_MS = 5000;

const STATUS_BY_FAILURE_KIND = { transient: "waiting", token: "refused", batch: "refused" } as const;

/** The page's recordings that have not ended, oldest first. */
export const activeRecordings = getPageState("recordings", new Set<Recording>());

/** Records one stream: follows a field, splits its typing into numbered batches and passes them to the uploader. */
export class Recording {
  readonly options: RecorderOptions;
  /** Undefined while the page has no such field. */
  field: LocatedField | undefined;
  /** `crypto.randomUUID` is unavailable on pages served over plain HTTP. */
  readonly #streamId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  readonly #abortController = new AbortController();
  readonly #capture = new Capture(() => this.#updateStatus());
  readonly #locator: FieldLocator;
  readonly #uploader: Uploader;
  readonly #indicator: Indicator;
  readonly #batchTimer: number;
  /** Remains set after the page removes the field, so that its text can still be read. */
  #lastElement: HTMLElement | undefined;
  #batchCount = 0;
  #uploadFailure: UploadFailure | undefined;
  #status: Status | undefined;

  constructor(options: RecorderOptions) {
    validateOptions(options);
    this.options = options;
    this.#locator = new FieldLocator(options.field, () => this.#followField());
    // Throws for an invalid selector, before anything has started.
    this.#locator.locate();
    this.#uploader = new Uploader(options, (failure) => {
      this.#uploadFailure = failure;
      this.#updateStatus();
    });
    this.#indicator = createIndicator(`keywitness-${this.#streamId}`, options.label);
    activeRecordings.add(this);

    this.#batchTimer = setInterval(() => {
      this.#followField();
      this.#enqueuePartialTyping();
      this.#uploader.send();
    }, BATCH_INTERVAL_MS);
    this.#addPageListeners();
    this.#followField();
    sendQueuedBatches(options);
    this.#uploader.send();
  }

  flush(): Promise<void> {
    this.#enqueueBatch();
    return this.#uploader.flush();
  }

  stop(): Promise<void> {
    this.#enqueueBatch();
    this.#endCapture();
    this.#indicator.remove();
    return this.#uploader.flush();
  }

  readText(): string {
    const element = this.#locator.locate()?.element ?? this.#lastElement;
    return element ? readFieldText(element) : "";
  }

  getForm(): HTMLFormElement | null | undefined {
    const source = this.#locator.locate()?.source;
    return (source as HTMLInputElement | undefined)?.form ?? source?.closest("form");
  }

  #addPageListeners(): void {
    const { signal } = this.#abortController;
    this.#locator.observe(document);
    // A new field is focused before it receives a key, possibly before the locator reports it.
    addEventListener("focusin", () => this.#followField(), { capture: true, signal });
    addEventListener("online", () => this.#uploader.sendNow(), { signal });
    const handleUnload = (): void => {
      this.#enqueueBatch();
      this.#uploader.sendKeepalive();
    };
    addEventListener("pagehide", handleUnload, { signal });
    // A mobile browser may discard a hidden page without firing `pagehide`.
    const handleVisibilityChange = (): void => {
      if (!document.hidden) return;
      this.#enqueuePartialTyping();
      this.#uploader.sendKeepalive();
    };
    document.addEventListener("visibilitychange", handleVisibilityChange, { signal });
  }

  /** Moves the capture and the indicator to the element that is now the field. */
  #followField(): void {
    if (this.#status === "stopped") return;
    const previousElement = this.field?.element;
    const field = (this.field = this.#locator.locate());
    if (field?.element !== previousElement) {
      this.#capture.attach(field?.element);
      if (field) this.#locator.observe(field.source.getRootNode());
    }
    this.#lastElement = field?.element ?? this.#lastElement;
    this.#indicator.attach(field);
    this.#updateStatus();

    // A page that replaces its content may start a recording for the next piece of work without stopping the last.
    const obsoleteRecordings = field
      ? [...activeRecordings].filter((recording) => recording.field?.source === field.source).slice(0, -1)
      : isEditor(this.options.field) && this.options.field.removed
        ? [this]
        : [];
    // A failed flush is ignored: the batches stay queued, and no caller awaits the result.
    for (const recording of obsoleteRecordings) recording.stop().catch(() => {});
  }

  /** Does nothing for a phrase, because the server accepts a secret phrase only as one batch. */
  #enqueuePartialTyping(): void {
    if (!this.options.phraseId) this.#enqueueBatch();
  }

  #enqueueBatch(): void {
    const content = this.#status !== "stopped" && this.#capture.takeContent();
    if (!content) return;
    this.#uploader.add({ ...content, streamId: this.#streamId, number: this.#batchCount++ });
    if (this.options.phraseId) this.#endCapture("The phrase is complete.");
  }

  #updateStatus(): void {
    const { field } = this;
    const failure = this.#uploadFailure;
    if (failure?.kind === "consent") this.#endCapture(failure.message);
    else if (field && isPassword(field.element)) this.#endCapture("The field became a password field.");
    else if (!field || field.anchor.checkVisibility?.() === false)
      this.#setStatus("paused", "The field is absent or hidden.");
    else if (this.#capture.areKeysBlocked) this.#setStatus("blocked", "Text arrives without key events.");
    else this.#setStatus(failure ? STATUS_BY_FAILURE_KIND[failure.kind] : "recording", failure?.message);
  }

  #endCapture(reason?: string): void {
    this.#capture.attach(undefined);
    this.#locator.disconnect();
    this.#abortController.abort();
    clearInterval(this.#batchTimer);
    activeRecordings.delete(this);
    this.#setStatus("stopped", reason);
  }

  #setStatus(status: Status, reason?: string): void {
    if (status === this.#status || this.#status === "stopped") return;
    this.#status = status;
    this.#indicator.show(status);
    // Deferred, so that `onStatus` can't throw into the recorder or run before `record` returns.
    queueMicrotask(() => this.options.onStatus?.(status, reason));
  }
}

function validateOptions(options: RecorderOptions): void {
  for (const name of ["field", "server", "sessionId", "userId", options.tokenUrl ? "tokenUrl" : "token"] as const) {
    if (!options[name]) throw new Error(`Keywitness needs the option "${name}".`);
  }
  const { field } = options;
  if (typeof field === "string") return;
  if (!isEditor(field)) assertRecordable(field);
  if ([...activeRecordings].some((recording) => recording.options.field === field)) {
    throw new Error("Keywitness is already recording this field.");
  }
}
