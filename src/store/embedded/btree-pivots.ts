// A B-tree separates its pages by pivots, which are copies of keys. VACUUM keeps a pivot after its key is deleted.
import { getSpecialOffset, listItemRanges, PAGE_BYTES } from "./page-format.js";

const SPECIAL_OFFSETS = { nextBlock: 4, flags: 12 };
const LEAF_FLAG = 1;
const DELETED_FLAG = 4;

const TUPLE_OFFSETS = { pivotInfo: 4, info: 6, key: 8, keyAfterNullBitmap: 16 };
const HAS_NULLS_FLAG = 0x8000;
const PIVOT_COLUMN_COUNT_MASK = 0x0fff;
const PIVOT_HAS_ROW_ID_FLAG = 0x1000;
const ROW_ID_BYTES = 6;

/** Returns null for a block that is not a live leaf page. `nextBlock` is 0 for the last leaf. */
function readLeafPage(indexFile: Buffer, blockNumber: number): { tuples: Buffer[]; nextBlock: number } | null {
  const page = indexFile.subarray(blockNumber * PAGE_BYTES, (blockNumber + 1) * PAGE_BYTES);
  if (page.length < PAGE_BYTES || getSpecialOffset(page) === 0) return null;
  const special = page.subarray(getSpecialOffset(page));
  if ((special.readUInt16LE(SPECIAL_OFFSETS.flags) & (LEAF_FLAG | DELETED_FLAG)) !== LEAF_FLAG) return null;
  const tuples = listItemRanges(page)
    .slice(0, 2)
    .map(({ start, end }) => page.subarray(start, end));
  return { tuples, nextBlock: special.readUInt32LE(SPECIAL_OFFSETS.nextBlock) };
}

function getKeyBytes(tuple: Buffer): Buffer {
  const hasNulls = tuple.readUInt16LE(TUPLE_OFFSETS.info) & HAS_NULLS_FLAG;
  return tuple.subarray(hasNulls ? TUPLE_OFFSETS.keyAfterNullBitmap : TUPLE_OFFSETS.key);
}

/** Omits the row ID that ends a pivot between equal keys, and the padding. */
function getPivotKeyBytes(pivot: Buffer): Buffer {
  const key = getKeyBytes(pivot);
  let length = key.length - (pivot.readUInt16LE(TUPLE_OFFSETS.pivotInfo) & PIVOT_HAS_ROW_ID_FLAG ? ROW_ID_BYTES : 0);
  while (length > 0 && key[length - 1] === 0) length--;
  return key.subarray(0, length);
}

/**
 * True if a pivot that includes the index's column `columnNumber`, counted from 1, may be the copy of a deleted key.
 * Every pivot is the first tuple of some leaf page, and is a prefix of the first key of the next leaf until that key is
 * deleted.
 */
export function hasStalePivot(indexFile: Buffer, columnNumber: number): boolean {
  for (let blockNumber = 1; blockNumber * PAGE_BYTES < indexFile.length; blockNumber++) {
    const leaf = readLeafPage(indexFile, blockNumber);
    if (!leaf?.nextBlock) continue;
    const [pivot] = leaf.tuples;
    if ((pivot.readUInt16LE(TUPLE_OFFSETS.pivotInfo) & PIVOT_COLUMN_COUNT_MASK) < columnNumber) continue;
    const nextLeaf = readLeafPage(indexFile, leaf.nextBlock);
    const nextTuple = nextLeaf?.tuples.at(nextLeaf.nextBlock ? 1 : 0);
    const pivotKey = getPivotKeyBytes(pivot);
    if (!nextTuple || !getKeyBytes(nextTuple).subarray(0, pivotKey.length).equals(pivotKey)) return true;
  }
  return false;
}
