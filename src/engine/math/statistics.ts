// Descriptive statistics. For empty input, `sum` returns 0 and the others return NaN.

/** Adds from left to right. A NaN in `values` makes the result NaN, whereas d3-array's `sum` skips it. */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function computeMean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The population standard deviation, which divides by n. */
export function computeStandardDeviation(values: ArrayLike<number>): number {
  const mean = computeMean(values);
  let sumOfSquares = 0;
  for (let index = 0; index < values.length; index++) sumOfSquares += (values[index] - mean) ** 2;
  return Math.sqrt(sumOfSquares / values.length);
}

export function computeMedian(values: ArrayLike<number>): number {
  return computeQuantile(values, 0.5);
}

/** The quantile at `probability` (0 to 1), interpolated linearly between adjacent order statistics. */
export function computeQuantile(values: ArrayLike<number>, probability: number): number {
  return selectQuantile(Float64Array.from(values), values.length, probability);
}

/** `computeQuantile` of the first `count` elements of `values`. It reorders them instead of allocating a copy. */
export function selectQuantile(values: Float64Array, count: number, probability: number): number {
  if (count === 0) return NaN;
  const fractionalRank = probability * (count - 1);
  const rank = Math.floor(fractionalRank);
  selectRank(values, count, rank);
  const lower = values[rank];
  if (rank === fractionalRank) return lower;

  let upper = Infinity;
  for (let index = rank + 1; index < count; index++) {
    if (values[index] < upper) upper = values[index];
  }
  return lower + (upper - lower) * (fractionalRank - rank);
}

/** Its multiples modulo 1 form a low-discrepancy sequence. */
const INVERSE_GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Quickselect: moves the order statistic of `rank` to index `rank`, with no smaller value after it. */
function selectRank(values: Float64Array, count: number, rank: number): void {
  let start = 0;
  let end = count;
  let pivotFraction = 0;
  while (end - start > 1) {
    // A fixed pivot position takes quadratic time on common inputs, such as values that rise and then fall.
    pivotFraction += INVERSE_GOLDEN_RATIO;
    if (pivotFraction >= 1) pivotFraction -= 1;
    const pivot = values[start + ((pivotFraction * (end - start)) | 0)];
    const smallerEnd = partitionRange(values, start, end, pivot, false);
    if (rank < smallerEnd) {
      end = smallerEnd;
    } else if (smallerEnd > start) {
      start = smallerEnd;
    } else {
      // The pivot is the minimum, so the range shrinks only if the values equal to it are excluded.
      start = partitionRange(values, start, end, pivot, true);
      if (rank < start) return;
    }
  }
}

/**
 * Lomuto partition of [`start`, `end`): moves the values below `pivot` to the front, with those equal to it if
 * `isInclusive`. Returns the index after the last of them.
 */
function partitionRange(values: Float64Array, start: number, end: number, pivot: number, isInclusive: boolean): number {
  let boundary = start;
  for (let index = start; index < end; index++) {
    // An unconditional swap is faster than a branch that is mispredicted half of the time.
    const value = values[index];
    values[index] = values[boundary];
    values[boundary] = value;
    boundary += isInclusive ? +!(value > pivot) : +(value < pivot);
  }
  return boundary;
}
