import type { DraftSave } from "../../src/protocols/student-pages.js";

/** Browsers reject more than about 100 calls of `history.replaceState` in 10 s. */
const HISTORY_WRITE_INTERVAL_MS = 250;

/** Returns undefined if `operation` throws, as it does where storage is blocked or full. */
function tryStorage<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/**
 * Keeps an unsaved draft across a reload. It uses `sessionStorage`, which also survives a new launch. A frame that is
 * denied storage uses the state of its history entry.
 */
export class DraftBackup {
  readonly #key: string;
  #pendingSave: DraftSave | undefined;

  constructor(sessionId: string) {
    this.#key = `keywitness-draft:${sessionId}`;
  }

  read(): DraftSave | undefined {
    return tryStorage(() => JSON.parse(sessionStorage.getItem(this.#key) ?? "")) ?? history.state?.[this.#key];
  }

  write(save: DraftSave): void {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(save));
    } catch {
      // A full storage keeps its previous value, which `read` would prefer.
      tryStorage(() => sessionStorage.removeItem(this.#key));
      if (!this.#pendingSave) setTimeout(() => this.flush(), HISTORY_WRITE_INTERVAL_MS);
      this.#pendingSave = save;
    }
  }

  /** Completes a throttled `write`. */
  flush(): void {
    if (this.#pendingSave) tryStorage(() => history.replaceState({ [this.#key]: this.#pendingSave }, ""));
    this.#pendingSave = undefined;
  }

  clear(): void {
    this.#pendingSave = undefined;
    tryStorage(() => sessionStorage.removeItem(this.#key));
    if (history.state) tryStorage(() => history.replaceState(null, ""));
  }
}
