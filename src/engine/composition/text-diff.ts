// The recorder bundles this file, so it imports nothing.

export interface TextChange {
  position: number;
  removed: number;
  text: string;
}

/**
 * The smallest change that turns one text into another.
 * Where repeated characters allow it in several places, the one that ends at the caret is taken.
 */
export function computeTextChange(before: string, after: string, caret = Infinity): TextChange {
  const shorter = Math.min(before.length, after.length);
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  let start = agreement(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  let end = agreement(shorter, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));

  const startAtCaret = caret - (after.length - shorter);
  if (startAtCaret >= shorter - end) start = Math.min(start, startAtCaret);
  if (splitsPair(before, start) || splitsPair(after, start)) start--;
  end = Math.min(end, shorter - start);
  if (splitsPair(before, before.length - end) || splitsPair(after, after.length - end)) end--;
  return { position: start, removed: before.length - start - end, text: after.slice(start, after.length - end) };
}

/** How far two texts agree. Halving leaves the comparing to native code, which is far quicker than a loop. */
function agreement(limit: number, agree: (from: number, to: number) => boolean): number {
  let low = 0;
  for (let high = limit; low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (agree(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function splitsPair(text: string, position: number): boolean {
  return (text.codePointAt(position - 1) ?? 0) > 0xffff;
}
