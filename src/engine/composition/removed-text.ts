import type { KeystrokeLinks } from "./keystroke-links.js";
import { MAX_CORRECTION_LENGTH } from "./parameters.js";
import type { SourceId } from "./source-table.js";
import { concatenateSourcedTexts, foldSourcedText, type SourcedText } from "./sourced-text.js";
import { TextPool } from "./text-pool.js";

/** All text that has left the draft, by how it left. Text that is inserted again recovers its sources here. */
export class RemovedText {
  /** Text that the user did not delete: it was in an earlier stream's field, or a script removed it. */
  readonly retained = new TextPool();
  /** Text that the user deleted or replaced. */
  readonly deleted = new TextPool();
  /** Short deletions that were inferred from keys. After an unrecorded click, they deleted other text in reality. */
  readonly possiblyDeleted = new TextPool();
  /** Adjacent deletions are buffered, then stored together in reading order, which is how an undo restores them. */
  private pendingRun = createRun();
  private latestCorrection: { pool: TextPool; offset: number } | null = null;

  constructor(private readonly links: KeystrokeLinks) {}

  retainText(text: SourcedText): void {
    this.links.linkBlanks(text);
    this.retained.addText(foldSourcedText(text));
  }

  addDeletion(position: number, text: SourcedText, isInferred: boolean): void {
    const isBackward = position + text.text.length === this.pendingRun.position;
    if (!isBackward && position !== this.pendingRun.position) this.flushDeletions();
    (isBackward ? this.pendingRun.backward : this.pendingRun.forward).push(text);
    this.pendingRun.position = position;
    this.pendingRun.isInferred = isInferred;
  }

  /** Ends the current run of adjacent deletions, and makes it available in its pool. */
  flushDeletions(): void {
    const { backward, forward, isInferred } = this.pendingRun;
    if (backward.length + forward.length === 0) return;
    const text = concatenateSourcedTexts(backward.reverse().concat(forward));
    const isCorrection = text.text.length <= MAX_CORRECTION_LENGTH;
    const pool = isCorrection && isInferred ? this.possiblyDeleted : this.deleted;
    this.latestCorrection = isCorrection ? { pool, offset: pool.length } : null;
    this.links.linkBlanks(text);
    pool.addText(foldSourcedText(text));
    this.pendingRun = createRun();
  }

  /** Consumes the folded `key` from the latest run of deletions, if that was short, and returns its source. */
  consumeFromCorrection(key: number): SourceId | undefined {
    return this.latestCorrection?.pool.consumeKey(key, this.latestCorrection.offset);
  }
}

function createRun(): { position: number; backward: SourcedText[]; forward: SourcedText[]; isInferred: boolean } {
  return { position: 0, backward: [], forward: [], isInferred: false };
}
