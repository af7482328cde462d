/** Takes up to `count` items from index `start`, wrapping around at the end, and never the same item twice. */
export function takeCyclic<Item>(items: readonly Item[], start: number, count: number): Item[] {
  const taken: Item[] = [];
  for (let offset = 0; offset < Math.min(count, items.length); offset++)
    taken.push(items[(start + offset) % items.length]);
  return taken;
}
