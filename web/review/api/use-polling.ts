import { useEffect } from "preact/hooks";
import type { LoadState } from "./use-load.js";

/** While `isActive`, reloads `state` `intervalMs` after each load has ended. A hidden page sends no request. */
export function usePolling({ isLoading, reload }: LoadState<unknown>, intervalMs: number, isActive = true): void {
  useEffect(() => {
    if (!isActive || isLoading) return;
    const timer = setInterval(() => document.hidden || reload(), intervalMs);
    return () => clearInterval(timer);
  }, [isActive, isLoading, intervalMs]);
}
