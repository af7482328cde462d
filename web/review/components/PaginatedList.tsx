import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { PageLoader } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { formatCount, formatNumber } from "../messages/format.js";
import { useHistoryState } from "../shell/route.js";
import { AsyncContent } from "./AsyncContent.js";

const PAGE_SIZE = 25;

interface Props<Item> {
  noun: string;
  loadPage: PageLoader<Item>;
  /** The values that `loadPage` depends on. A change returns to the first page. */
  dependencies: unknown;
  emptyState: ComponentChildren;
  children(items: Item[]): ComponentChildren;
}

export function PaginatedList<Item>({ noun, loadPage, dependencies, emptyState, children }: Props<Item>): VNode {
  const listKey = JSON.stringify(dependencies);
  const [position, setPosition] = useHistoryState<{ listKey: string; cursors: (string | null)[] }>(`${noun} list`);
  const cursors = position?.listKey === listKey ? position.cursors : [];
  const containerRef = useRef<HTMLDivElement>(null);
  const page = useLoad(async () => {
    const loadedPage = await loadPage({ first: PAGE_SIZE, after: cursors.at(-1) ?? null });
    return { ...loadedPage, offset: cursors.length * PAGE_SIZE };
  }, [listKey, cursors]);

  function showPage(nextCursors: (string | null)[]): void {
    if (page.isLoading) return;
    setPosition({ listKey, cursors: nextCursors });
    containerRef.current?.focus();
  }

  return (
    <AsyncContent state={page} subject={`${noun}s`}>
      {({ nodes, totalCount, pageInfo, offset }) => (
        <div class="stack paginated" ref={containerRef} tabindex={-1} aria-busy={page.isLoading}>
          {nodes.length > 0 ? children(nodes) : emptyState}
          <div class="row space-between">
            <p class="muted small" role="status">
              {nodes.length > 0 &&
                nodes.length < totalCount &&
                `${formatNumber(offset + 1)}–${formatNumber(offset + nodes.length)} of `}
              {formatCount(totalCount, noun)}
            </p>
            {(offset > 0 || pageInfo.hasNextPage) && (
              <div class="row">
                <button disabled={offset === 0} onClick={() => showPage(cursors.slice(0, -1))}>
                  Previous
                </button>
                <button disabled={!pageInfo.hasNextPage} onClick={() => showPage([...cursors, pageInfo.endCursor])}>
                  Next
                </button>
              </div>
            )}
          </div>
        </div>
      )}
    </AsyncContent>
  );
}
