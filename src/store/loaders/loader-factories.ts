import DataLoader from "dataloader";
import type { Page } from "../repositories/pagination.js";

/** Batches without caching, so that a request that writes and then reads sees its own write. */
export const NO_CACHE = { cache: false };

export type PagesByParentId<Node> = Map<number, Page<Node>>;

/** The columns by which a row can be loaded, with their types. */
interface KeyColumns {
  id: number;
  userId: number;
  sessionId: number;
  externalId: string;
}

type PageLoader<Request, Node> = (parentId: number, request: Request) => Promise<Page<Node>>;

/** Creates a loader of the row whose unique `column` equals the key. It resolves to null if there is none. */
export function createRowLoader<Column extends keyof KeyColumns, Row extends Record<Column, KeyColumns[Column]>>(
  column: Column,
  fetchRows: (keyFilter: { in: KeyColumns[Column][] }) => Promise<Row[]>,
): DataLoader<KeyColumns[Column], Row | null> {
  return new DataLoader(async (keys) => {
    const rows = await fetchRows({ in: [...new Set(keys)] });
    const rowsByKey = new Map<unknown, Row>(rows.map((row) => [row[column], row]));
    return keys.map((key) => rowsByKey.get(key) ?? null);
  }, NO_CACHE);
}

/** Creates a loader of a parent's page of a nested list. Calls with equal requests share one batch. */
export function createPageLoader<Request, Node>(
  fetchPages: (parentIds: number[], request: Request) => Promise<PagesByParentId<Node>>,
): PageLoader<Request, Node> {
  const emptyPage: Page<Node> = { nodes: [], totalCount: 0, pageInfo: { hasNextPage: false, endCursor: null } };
  const loadersByRequest = new Map<string, DataLoader<number, Page<Node>>>();
  return (parentId, request) => {
    const requestKey = JSON.stringify(request);
    const loader =
      loadersByRequest.get(requestKey) ??
      new DataLoader(async (parentIds: readonly number[]) => {
        const pages = await fetchPages([...parentIds], request);
        return parentIds.map((id) => pages.get(id) ?? emptyPage);
      }, NO_CACHE);
    loadersByRequest.set(requestKey, loader);
    return loader.load(parentId);
  };
}
