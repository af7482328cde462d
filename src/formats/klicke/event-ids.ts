import { InputError } from "../input-error.js";
import { SessionMap } from "../shared/sessions/session-map.js";
import type { SessionRow } from "../types.js";

/** Checks that the rows are divided into essays correctly. Each essay numbers its events from 1. */
export class EventIdChecker {
  /** For each session, the lowest event ID so far and its line. */
  private readonly firstEvents = new SessionMap(() => ({ id: Infinity, line: 0 }));
  private rowCount = 0;

  constructor(private readonly path: string) {}

  checkRow(row: SessionRow & { id: number }): void {
    this.rowCount++;
    const firstEvent = this.firstEvents.getOrCreate(row);
    if (row.id === firstEvent.id) {
      const reason = `the event ID is that of line ${firstEvent.line}. If the file has several essays, name their column with --column user=TITLE --column session=TITLE.`;
      throw new InputError(this.path, row.line, reason);
    }
    if (row.id < firstEvent.id) Object.assign(firstEvent, { id: row.id, line: row.line });
  }

  checkSessionCount(): void {
    if (this.rowCount === 1 || this.firstEvents.getValues().length < this.rowCount) return;
    throw new InputError(this.path, null, "each row has its own id. If that is a row number, use --ignore-column id.");
  }
}
