// Lets a thread refuse a large read before it has spent much time on it. Each thread has its own limit.

export interface ReadSize {
  byteCount: number;
  /** Key events and edits, or the bytes of final texts, each of which is compared with the typing. */
  itemCount: number;
}

export class ReadLimitError extends Error {}

let maxSize: ReadSize = { byteCount: Infinity, itemCount: Infinity };

export function setReadLimit(limit: ReadSize): void {
  maxSize = limit;
}

/** `size` is what one call of a repository function has read so far. */
export function checkReadLimit({ byteCount, itemCount }: ReadSize): void {
  if (byteCount > maxSize.byteCount || itemCount > maxSize.itemCount) {
    throw new ReadLimitError(`A read of ${byteCount} bytes and ${itemCount} items exceeds this thread's limit.`);
  }
}
