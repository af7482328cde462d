import { descending, least, sort } from "d3-array";
import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import { isUpToDate, type ResultStatus } from "../../store/repositories/result-status.js";

/** One in this many picks takes the least recently analyzed session, so that constant changes can't starve old work. */
const STALEST_PICK_INTERVAL = 10;

/** New typing is left to the `analyze` job, unless that has failed. */
export function needsRecomputation(status: ResultStatus): boolean {
  return status.isRetryDue ?? (!status.hasUnanalyzedTyping && !isUpToDate(status));
}

function isFlagged({ reviewPriority }: ResultStatus): boolean {
  return reviewPriority >= REVIEW_PRIORITY.NEEDS_A_LOOK;
}

/** Results of another engine or profile come first. Within each group, flagged work does, and then the newest. */
function compareUrgency(first: ResultStatus, second: ResultStatus): number {
  return (
    Number(second.isModelChanged) - Number(first.isModelChanged) ||
    Number(isFlagged(second)) - Number(isFlagged(first)) ||
    descending(first.closedAt ?? undefined, second.closedAt ?? undefined) ||
    second.sessionId - first.sessionId
  );
}

/** The sessions that are waiting for recomputation, in the order in which they get it. */
export class RecomputationBacklog {
  private statuses: ResultStatus[] = [];
  private pickCount = 0;

  get size(): number {
    return this.statuses.length;
  }

  replaceAll(statuses: readonly ResultStatus[]): void {
    this.statuses = sort(statuses, compareUrgency);
  }

  /** Puts `statuses` ahead of all others. */
  prependAll(statuses: readonly ResultStatus[]): void {
    if (statuses.length === 0) return;
    const ids = new Set(statuses.map(({ sessionId }) => sessionId));
    this.statuses = sort(statuses, compareUrgency).concat(this.statuses.filter(({ sessionId }) => !ids.has(sessionId)));
  }

  /** Removes the next session and returns its ID, or null if there is none. */
  takeNext(): number | null {
    if (this.size === 0) return null;
    const isStalestPick = ++this.pickCount % STALEST_PICK_INTERVAL === 0;
    const stalest = isStalestPick ? least(this.statuses, ({ analyzedAt }) => analyzedAt?.getTime() ?? 0) : undefined;
    return this.statuses.splice(stalest ? this.statuses.indexOf(stalest) : 0, 1)[0].sessionId;
  }
}
