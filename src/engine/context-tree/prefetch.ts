const CACHE_LINE_BYTES = 64;
/** The random reads of one trie lookup take about as long as reading this many bytes sequentially. */
const PREFETCH_BYTES_PER_LOOKUP = 512;
/** Storing the result keeps the compiler from eliminating the reads as dead code. */
const prefetchSink = new Uint8Array(1);

/**
 * Loads the start of one array within `memory` into the CPU cache, by reading a byte from each cache line. Among a
 * thousand candidates every model is out of the cache, and sequential reads are many times faster than random ones.
 * It reads only as much as `lookupCount` lookups would save.
 */
export function prefetchArray(
  memory: Uint8Array,
  { byteOffset, byteLength }: ArrayBufferView,
  lookupCount: number,
): void {
  const end = byteOffset + Math.min(byteLength, lookupCount * PREFETCH_BYTES_PER_LOOKUP);
  let checksum = 0;
  for (let offset = byteOffset; offset < end; offset += CACHE_LINE_BYTES) checksum ^= memory[offset];
  prefetchSink[0] = checksum;
}
