/**
 * A double-array trie (Aoe, 1989). A node's child lies at the node's base plus the letter's slot and stores its
 * parent, so a transition is one addition and one check. The children of different nodes interleave in the array.
 *
 * A cell has four fields, and a node is identified by the offset of its cell. The array has 16-bit elements if every
 * value fits.
 */
export type Trie = Uint16Array | Int32Array;

// The offsets of a cell's fields.
const PARENT = 0;
/** The code point on the edge from the parent. */
const LETTER = 1;
const BASE = 2;
/** Twice the offset of the node's mean timeline in `TreeModel.means`, plus 1 if a word ends at the node. */
const TARGET = 3;
const CELL_SIZE = 4;

/**
 * A letter's slot is its code point modulo `SLOT_COUNT`. An alphabet's code points are consecutive, so collisions are
 * rare. Siblings that collide are stored `ROW_SIZE` apart.
 */
const SLOT_COUNT = 32;
const ROW_SIZE = SLOT_COUNT * CELL_SIZE;

/** The first cell is never used, so offset 0 can mean "no node". It is also the parent of every free cell. */
export const NO_NODE = 0;
export const ROOT = CELL_SIZE;

/** Returns `NO_NODE` if `node` has no child for the code point `letter`. */
export function findChild(trie: Trie, node: number, letter: number): number {
  for (let child = trie[node + BASE] + getSlotOffset(letter); trie[child + PARENT] === node; child += ROW_SIZE) {
    if (trie[child + LETTER] === letter) return child;
  }
  return NO_NODE;
}

export function getMeanOffset(trie: Trie, node: number): number {
  return trie[node + TARGET] >> 1;
}

export function isWordEnd(trie: Trie, node: number): boolean {
  return (trie[node + TARGET] & 1) === 1;
}

function getSlotOffset(letter: number): number {
  return (letter & (SLOT_COUNT - 1)) * CELL_SIZE;
}

export class TrieBuilder {
  /** The first row is reserved for the root. */
  private cells = new Int32Array(ROW_SIZE);
  /** No cell before this offset is available. */
  private firstFreeOffset = ROW_SIZE;
  /** Every cell from this offset on is free. */
  private endOffset = ROW_SIZE;

  setTarget(node: number, meanOffset: number, isEndOfWord: boolean): void {
    this.cells[node + TARGET] = 2 * meanOffset + Number(isEndOfWord);
  }

  /** Adds all the children of `node` in one call, and returns them in the order of `letters`. */
  addChildren(node: number, letters: readonly number[]): number[] {
    if (letters.length === 0) return [];
    const childOffsets = computeChildOffsets(letters);
    const base = this.findFreeBase(childOffsets);
    this.cells[node + BASE] = base;
    return childOffsets.map((offset, index) => {
      const child = base + offset;
      this.cells[child + PARENT] = node;
      this.cells[child + LETTER] = letters[index];
      this.endOffset = Math.max(this.endOffset, child + CELL_SIZE);
      return child;
    });
  }

  /** Appends an empty row, which keeps every read of `findChild` within bounds. */
  build(): Trie {
    this.ensureCapacity(this.endOffset + ROW_SIZE);
    const usedCells = this.cells.subarray(0, this.endOffset + ROW_SIZE);
    return usedCells.every((value) => value < 2 ** 16) ? new Uint16Array(usedCells) : usedCells;
  }

  /**
   * A single child takes the first free cell. Several siblings seldom fit into the gaps, so for them the search starts
   * one row before the end, which keeps construction linear.
   */
  private findFreeBase(childOffsets: readonly number[]): number {
    this.ensureCapacity(this.endOffset + ROW_SIZE * (childOffsets.length + 1));
    const isOccupied = (cell: number): boolean => this.cells[cell + PARENT] !== NO_NODE;
    while (isOccupied(this.firstFreeOffset)) this.firstFreeOffset += CELL_SIZE;
    let base =
      childOffsets.length === 1
        ? this.firstFreeOffset - childOffsets[0]
        : Math.max(ROW_SIZE, this.endOffset - ROW_SIZE);
    while (childOffsets.some((offset) => isOccupied(base + offset))) base += CELL_SIZE;
    return base;
  }

  private ensureCapacity(length: number): void {
    if (length <= this.cells.length) return;
    const grown = new Int32Array(2 * length);
    grown.set(this.cells);
    this.cells = grown;
  }
}

/** The offset of each sibling from its parent's base. */
function computeChildOffsets(letters: readonly number[]): number[] {
  if (letters.length === 1) return [getSlotOffset(letters[0])];
  const lastOffsetBySlot = new Map<number, number>();
  return letters.map((letter) => {
    const slot = getSlotOffset(letter);
    const offset = (lastOffsetBySlot.get(slot) ?? slot - ROW_SIZE) + ROW_SIZE;
    lastOffsetBySlot.set(slot, offset);
    return offset;
  });
}
