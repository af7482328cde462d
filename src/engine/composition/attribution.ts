import type { Edit } from "../keystrokes/types.js";
import { GapAllowances, type UnexplainedCharacter } from "./gap-allowances.js";
import { getDefaultOrigin } from "./input-types.js";
import type { RemovedText } from "./removed-text.js";
import { getOrigin, type SourceId, type SourceTable, type UntypedOrigin } from "./source-table.js";
import { expandToBlanks, type FoldedText, type SourcedText } from "./sourced-text.js";
import { foldText, isBlank } from "./text-folding.js";
import { createTextPool, matchQuotations, matchText } from "./text-matching.js";
import type { TextPool } from "./text-pool.js";
import type { Origin } from "./types.js";

type Matches = readonly (SourceId | undefined)[];

/** The origins of text that existed before it entered the field, and so may be a copy of other text. */
const COPYABLE_ORIGINS = new Set<Origin>(["PASTED", "DROPPED", "CORRECTED", "UNRECORDED", "DECLINED", "UNAVAILABLE"]);

/** Finds the sources of text that entered the field, or was submitted, without being typed at that moment. */
export class Attributor {
  readonly allowances = new GapAllowances();
  private readonly template: TextPool;

  constructor(
    private readonly table: SourceTable,
    private readonly removedText: RemovedText,
    templateText: string,
  ) {
    this.template = createTextPool(foldText(templateText), () => table.createId("TEMPLATE"));
  }

  /** For a paste, a drop, an undo and the like. Text that was removed earlier keeps the sources that it had. */
  attributeInsertion({ text, inputType }: Edit): SourcedText {
    const { retained, deleted, possiblyDeleted } = this.removedText;
    const origin = getDefaultOrigin(inputType);
    const pools = origin === "DICTATED" || origin === "CORRECTED" ? [] : [retained, deleted, possiblyDeleted];
    const matches = matchText(foldText(text), { anchorPools: pools, shortText: "WHOLE" });
    return this.expandSources(text, this.fillMatches(matches, origin), origin);
  }

  /** For content that the page put in the field. If `revealsGaps`, its new part is what went unrecorded. */
  attributeLoadedText(text: string, revealsGaps: boolean): SourcedText {
    const { retained, deleted, possiblyDeleted } = this.removedText;
    const keys = foldText(text);
    const anchorPools = [retained, possiblyDeleted, deleted];
    const matches = matchText(keys, { anchorPools, gapPools: [retained], shortText: "WHOLE" });
    const sourceIds = this.fillMatches(matches, "UNRECORDED");
    this.markTemplate({ keys, sourceIds });
    if (revealsGaps) this.applyAllowances(text, { keys, sourceIds }, matches);
    return this.expandSources(text, sourceIds, "UNRECORDED");
  }

  /**
   * The last draft must have been retained first. Deleted text gets only the passages that no retained text has, so
   * deleted typing that shares words with the final text can't take them.
   */
  attributeFinalText(text: string): SourcedText {
    const { retained, deleted, possiblyDeleted } = this.removedText;
    const keys = foldText(text);
    const anchorPools = [retained, this.template, possiblyDeleted, deleted];
    const gapPools = [retained, this.template, possiblyDeleted];
    const matches = matchText(keys, { anchorPools, gapPools, shortText: "PARTS" });
    const sourceIds = this.fillMatches(matches, "UNRECORDED");
    this.resolveCopies({ keys, sourceIds }, [retained, deleted]);
    this.applyAllowances(text, { keys, sourceIds }, matches);
    return this.expandSources(text, sourceIds, "UNRECORDED");
  }

  /**
   * Gives a copied passage the sources of its original in `pools`, which was deleted only after it had been pasted.
   * Then marks what remains of the template.
   */
  resolveCopies({ keys, sourceIds }: FoldedText, pools: readonly TextPool[]): void {
    const isAccepted = (id: SourceId): boolean => !this.isCopyable(id);
    for (let from = 0; from < keys.length; from++) {
      if (!this.isCopyable(sourceIds[from])) continue;
      let to = from;
      while (to < keys.length && this.isCopyable(sourceIds[to])) to++;
      const options = { anchorPools: pools, shortText: "NONE", isAccepted } as const;
      matchText(keys.slice(from, to), options).forEach((originalId, offset) => {
        if (originalId !== undefined) this.table.setSource(sourceIds[from + offset], this.table.getSource(originalId));
      });
      from = to;
    }
    this.markTemplate({ keys, sourceIds });
  }

  /** Typed characters are left out of the query, so a template still matches with answers typed between its parts. */
  private markTemplate({ keys, sourceIds }: FoldedText): void {
    if (this.template.length === 0) return;
    const indices = [...keys.keys()].filter((index) => this.isCopyable(sourceIds[index]));
    const matches = matchQuotations(
      indices.map((index) => keys[index]),
      this.template,
    );
    matches.forEach((match, offset) => {
      if (match !== undefined) this.table.setSource(sourceIds[indices[offset]], "TEMPLATE");
    });
  }

  /** Only characters without a match are eligible: a gap changes no origin that was recorded. */
  private applyAllowances(text: string, { keys, sourceIds }: FoldedText, matches: Matches): void {
    const characters: (UnexplainedCharacter & { id: SourceId })[] = [];
    for (let position = 0, index = 0; position < text.length; position++) {
      if (isBlank(text.charCodeAt(position))) continue;
      const id = sourceIds[index];
      if (matches[index] === undefined && this.table.getSource(id) === "UNRECORDED") {
        const length = position + 1 < text.length && isBlank(text.charCodeAt(position + 1)) ? 2 : 1;
        characters.push({ id, key: keys[index], length, origin: "UNRECORDED" });
      }
      index++;
    }
    this.allowances.assignOrigins(characters, text);
    for (const { id, origin } of characters) this.table.setSource(id, origin);
  }

  private isCopyable(id: SourceId): boolean {
    return id < 0 && COPYABLE_ORIGINS.has(getOrigin(this.table.getSource(id)));
  }

  private fillMatches(matches: Matches, origin: UntypedOrigin): SourceId[] {
    return matches.map((id) => id ?? this.table.createId(origin));
  }

  private expandSources(text: string, visibleIds: readonly SourceId[], origin: UntypedOrigin): SourcedText {
    return expandToBlanks(text, visibleIds.length > 0 ? visibleIds : [this.table.createId(origin)]);
  }
}
