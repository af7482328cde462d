import { LIMITS } from "./limits.js";
import { checkCount } from "./validation.js";

/** Up to `first` items of a list, starting at the index `offset`. */
export interface SliceRange {
  offset: number;
  first: number;
}

export function validateSliceRange({ offset, first }: SliceRange): SliceRange {
  checkCount("offset", offset);
  checkCount("first", first, LIMITS.sliceSize);
  return { offset, first };
}

export function sliceItems<Item>(items: readonly Item[], range: SliceRange): Item[] {
  const { offset, first } = validateSliceRange(range);
  return items.slice(offset, offset + first);
}
