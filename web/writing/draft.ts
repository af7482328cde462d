import type { DraftSave, StudentWork } from "../../src/protocols/student-pages.js";
import type { ApiError } from "../shared/api-error.js";
import type { WritingApi } from "./api.js";
import { DraftBackup } from "./draft-backup.js";

/** The delay from a change or a failed save to the next save. */
const SAVE_INTERVAL_MS = 2_000;

/** `loaded` is the server's draft with no change from this page. An earlier page may have had a later text. */
export type DraftStatus = { kind: "loaded" | "saved" | "saving" } | { kind: "failed" | "conflict"; message: string };

export type DraftContent = Pick<DraftSave, "text" | "html">;

export function getWorkContent({ text, html }: StudentWork): DraftContent {
  return html === null ? { text } : { html };
}

/** Saves the editor's text to the server periodically. Until a change is saved, a `DraftBackup` holds a copy. */
export class Draft {
  readonly #api: WritingApi;
  readonly #backup: DraftBackup;
  readonly #onStatus: (status: DraftStatus) => void;
  readonly #listenerController = new AbortController();
  #latestSave: DraftSave;
  #isSaved: boolean;
  #isScheduled = false;

  constructor(api: WritingApi, work: StudentWork, onStatus: (status: DraftStatus) => void) {
    this.#api = api;
    this.#backup = new DraftBackup(work.recording.sessionId);
    this.#onStatus = onStatus;
    const storedSave = this.#backup.read();
    const editor = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#latestSave = storedSave ?? { ...getWorkContent(work), editor, base: work.revision, revision: work.revision };
    this.#isSaved = !storedSave;
    if (storedSave) this.#scheduleSave();

    const { signal } = this.#listenerController;
    addEventListener("beforeunload", (event) => this.#warnIfUnsaved(event), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && void this.#sendSave(true), { signal });
  }

  get isSaved(): boolean {
    return this.#isSaved;
  }

  get revision(): number {
    return this.#latestSave.revision;
  }

  get content(): DraftContent {
    return { text: this.#latestSave.text, html: this.#latestSave.html };
  }

  setContent({ text, html }: DraftContent): void {
    this.#latestSave = { ...this.#latestSave, text, html, revision: this.#latestSave.revision + 1 };
    if (this.#isSaved) this.#onStatus({ kind: "saving" });
    this.#isSaved = false;
    this.#backup.write(this.#latestSave);
    this.#scheduleSave();
  }

  /** Resolves a conflict: `content` replaces the server's draft at `revision`. */
  replaceRevision(revision: number, content: DraftContent): void {
    this.#latestSave = { ...this.#latestSave, base: revision, revision };
    this.setContent(content);
    this.#onStatus({ kind: "saving" });
  }

  async submit(): Promise<StudentWork> {
    this.#latestSave = { ...this.#latestSave, revision: this.#latestSave.revision + 1 };
    try {
      const work = await this.#api.call<StudentWork>("submission", this.#latestSave);
      this.close();
      return work;
    } catch (error) {
      // Schedules a save, which reports a conflict through `onStatus` so that the student can resolve it.
      this.setContent(this.content);
      throw error;
    }
  }

  /** Stops saving. Called once the work has been submitted. */
  close(): void {
    this.#listenerController.abort();
    this.#markSaved();
  }

  #warnIfUnsaved(event: BeforeUnloadEvent): void {
    if (this.#isSaved) return;
    void this.#sendSave(true);
    event.preventDefault();
  }

  #scheduleSave(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setTimeout(async () => {
      await this.#sendSave(false);
      this.#isScheduled = false;
      if (!this.#isSaved) this.#scheduleSave();
    }, SAVE_INTERVAL_MS);
  }

  async #sendSave(isUnloading: boolean): Promise<void> {
    if (this.#isSaved) return;
    const sentSave = this.#latestSave;
    // The server ignores a revision older than its own, so a restored backup must not be older than `sentSave`.
    this.#backup.flush();
    try {
      await this.#api.call("draft", sentSave, isUnloading);
      if (sentSave === this.#latestSave) this.#markSaved();
      else if (!this.#isSaved) this.#onStatus({ kind: "saving" });
    } catch (error) {
      const { code, message } = error as ApiError;
      if (!this.#isSaved) this.#onStatus({ kind: code === "CONFLICT" ? "conflict" : "failed", message });
    }
  }

  #markSaved(): void {
    this.#isSaved = true;
    this.#backup.clear();
    this.#onStatus({ kind: "saved" });
  }
}
