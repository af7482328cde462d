import type { KeystrokeLinks } from "./keystroke-links.js";
import { getOrigin, isKeystrokeIndex, type SourceId, type SourceTable } from "./source-table.js";
import type { SourcedText } from "./sourced-text.js";
import { isBlank } from "./text-folding.js";
import { type Origin, ORIGINS } from "./types.js";

/** Counts the visible characters that survive, and marks their keystrokes. */
export class SurvivingText {
  readonly originCounts = Object.fromEntries(ORIGINS.map((origin) => [origin, 0])) as Record<Origin, number>;
  readonly characterCounts: Uint32Array;
  readonly mask: Uint8Array;
  private readonly untypedIds = new Set<SourceId>();

  constructor(
    keystrokeCount: number,
    private readonly table: SourceTable,
    private readonly links: KeystrokeLinks,
  ) {
    this.characterCounts = new Uint32Array(keystrokeCount);
    this.mask = new Uint8Array(keystrokeCount);
  }

  addText({ text, sourceIds }: SourcedText): void {
    const isBlankAt = (index: number): boolean => index >= 0 && index < text.length && isBlank(text.charCodeAt(index));
    for (let index = 0; index < text.length; index++) {
      if (!isBlankAt(index)) this.addCharacter(sourceIds[index], isBlankAt(index - 1), isBlankAt(index + 1));
    }
  }

  addCharacter(id: SourceId, hasBlankBefore: boolean, hasBlankAfter: boolean): void {
    const source = this.table.getSource(id);
    this.originCounts[getOrigin(source)]++;
    if (isKeystrokeIndex(source)) {
      this.characterCounts[source]++;
      this.mask[source] = 1;
    } else this.untypedIds.add(id);
    if (hasBlankBefore) this.markBlank(this.links.blankBefore, id);
    if (hasBlankAfter) this.markBlank(this.links.blankAfter, id);
  }

  includes(id: SourceId): boolean {
    const source = this.table.getSource(id);
    return isKeystrokeIndex(source) ? this.mask[source] === 1 : this.untypedIds.has(id);
  }

  /** A moved character has the blank that is next to it now, or else the one that was next to its original. */
  private markBlank(blanks: ReadonlyMap<SourceId, number>, id: SourceId): void {
    const source = this.table.getSource(id);
    const keystrokeIndex = blanks.get(id) ?? (isKeystrokeIndex(source) ? blanks.get(source) : undefined);
    if (keystrokeIndex !== undefined) this.mask[keystrokeIndex] = 1;
  }
}
