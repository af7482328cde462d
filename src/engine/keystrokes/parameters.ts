/** Events that software sends together are at most this far apart, which allows for one tick of a 20 ms clock. */
export const MAX_BURST_INTERVAL_MS = 20;
