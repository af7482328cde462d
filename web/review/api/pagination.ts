export interface Page<Item> {
  nodes: Item[];
  totalCount: number;
  pageInfo: { endCursor: string | null; hasNextPage: boolean };
}

export type PageLoader<Item> = (page: { first: number; after: string | null }) => Promise<Page<Item>>;

/** Each is half of the server's limit on the argument `first`. */
const BULK_PAGE_SIZE = 500;
const BULK_SLICE_SIZE = 50_000;

export async function loadAllPages<Item>(loadPage: PageLoader<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let after: string | null = null;
  for (;;) {
    const { nodes, pageInfo }: Page<Item> = await loadPage({ first: BULK_PAGE_SIZE, after });
    items.push(...nodes);
    if (!pageInfo.hasNextPage) return items;
    after = pageInfo.endCursor;
  }
}

export async function loadAllSlices<Item>(
  loadSlice: (slice: { first: number; offset: number }) => Promise<Item[]>,
): Promise<Item[]> {
  let items: Item[] = [];
  for (;;) {
    const slice = await loadSlice({ first: BULK_SLICE_SIZE, offset: items.length });
    items = items.concat(slice);
    if (slice.length < BULK_SLICE_SIZE) return items;
  }
}
