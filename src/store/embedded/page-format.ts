// The parts of PostgreSQL's page format that scrubbing needs: https://www.postgresql.org/docs/current/storage-page-layout.html
export const PAGE_BYTES = 8_192;
const HEADER_BYTES = 24;
const ITEM_ID_BYTES = 4;
const HEADER_OFFSETS = { checksum: 8, lower: 12, upper: 14, special: 16 };

/** The initial values of the 32 parallel FNV-1a sums in PostgreSQL's page checksum. */
const CHECKSUM_SEEDS = Uint32Array.from([
  0x5b1f36e9, 0xb8525960, 0x02ab50aa, 0x1de66d2a, 0x79ff467a, 0x9bb9f8a3, 0x217e7cd2, 0x83e13d2c, 0xf8d4474f,
  0xe39eb970, 0x42c6ae16, 0x993216fa, 0x7b093b5d, 0x98daff3c, 0xf718902a, 0x0b1c9cdb, 0xe58f764b, 0x187636bc,
  0x5d7b3bb1, 0xe73de7de, 0x92bec979, 0xcca6c0b2, 0x304a0979, 0x85aa43d4, 0x783125bb, 0x6ca8eaa2, 0xe407eac6,
  0x4b5cfc3e, 0x9fbf8c76, 0x15ca20be, 0xf2ca9fd3, 0x959bd756,
]);
const FNV_PRIME = 16_777_619;
/** The checksum ends with two rounds of zeros. */
const CHECKSUM_WORD_COUNT = PAGE_BYTES / 4 + 2 * CHECKSUM_SEEDS.length;

/** The size of a B-tree page's special space. A table page has none. */
const BTREE_SPECIAL_BYTES = 16;
/** Hash and GiST pages have a special space of the same size, which ends in a larger number than a B-tree's can. */
const MAX_BTREE_CYCLE_ID = 0xff7f;

export interface ByteRange {
  start: number;
  end: number;
}

/** Treats the stored checksum as zero, as PostgreSQL does. */
function computeChecksum(page: Buffer, blockNumber: number): number {
  const words = new DataView(page.buffer, page.byteOffset, PAGE_BYTES);
  const sums = CHECKSUM_SEEDS.slice();
  for (let index = 0; index < CHECKSUM_WORD_COUNT; index++) {
    const offset = 4 * index;
    const word = offset < PAGE_BYTES ? words.getUint32(offset, true) : 0;
    const mixed = sums[index & 31] ^ (offset === HEADER_OFFSETS.checksum ? word & 0xffff0000 : word);
    sums[index & 31] = Math.imul(mixed, FNV_PRIME) ^ (mixed >>> 17);
  }
  return ((sums.reduce((total, sum) => total ^ sum, blockNumber) >>> 0) % 65_535) + 1;
}

export function getSpecialOffset(page: Buffer): number {
  return page.readUInt16LE(HEADER_OFFSETS.special);
}

/** Returns the range of each item that has storage, in the order of the page's item identifiers. */
export function listItemRanges(page: Buffer): ByteRange[] {
  const ranges: ByteRange[] = [];
  for (let offset = HEADER_BYTES; offset < page.readUInt16LE(HEADER_OFFSETS.lower); offset += ITEM_ID_BYTES) {
    // An identifier has 15 bits of offset, 2 of flags and 15 of length.
    const itemId = page.readUInt32LE(offset);
    const start = itemId & 0x7fff;
    if (itemId >>> 17 > 0) ranges.push({ start, end: start + (itemId >>> 17) });
  }
  return ranges;
}

/** Returns null unless `page` belongs to a table or a B-tree. Other indexes hold only integers and hash codes. */
function listUsedRanges(page: Buffer): ByteRange[] | null {
  const specialOffset = getSpecialOffset(page);
  if (specialOffset === PAGE_BYTES) return listItemRanges(page).sort((left, right) => left.start - right.start);
  const isBtree =
    specialOffset === PAGE_BYTES - BTREE_SPECIAL_BYTES && page.readUInt16LE(PAGE_BYTES - 2) <= MAX_BTREE_CYCLE_ID;
  // A B-tree's items are contiguous, and its metapage and deleted pages have other data in place of identifiers.
  return isBtree ? [{ start: page.readUInt16LE(HEADER_OFFSETS.upper), end: PAGE_BYTES }] : null;
}

/**
 * Zeroes the free space of `page` and the padding between its rows, where PostgreSQL leaves the bytes of removed rows
 * and never reads them, and updates the checksum. A page whose checksum doesn't verify is left unchanged, so that a page
 * in an unknown format is never modified.
 */
export function zeroUnusedBytes(page: Buffer, blockNumber: number): void {
  if (page.readUInt16LE(HEADER_OFFSETS.checksum) !== computeChecksum(page, blockNumber)) return;
  const usedRanges = listUsedRanges(page);
  if (!usedRanges) return;
  let offset = page.readUInt16LE(HEADER_OFFSETS.lower);
  for (const { start, end } of [...usedRanges, { start: PAGE_BYTES, end: PAGE_BYTES }]) {
    for (; offset < start; offset++) page[offset] = 0;
    offset = Math.max(offset, end);
  }
  page.writeUInt16LE(computeChecksum(page, blockNumber), HEADER_OFFSETS.checksum);
}
