const MIN_CAPACITY = 16;

/** A growable list of integers, which takes half the memory of an array. */
export class Int32List {
  /** Only the first `length` are in the list. `push` may replace the array. */
  items = new Int32Array(MIN_CAPACITY);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const items = new Int32Array(this.length + (this.length >> 1));
      items.set(this.items);
      this.items = items;
    }
    this.items[this.length++] = item;
  }

  getView(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
