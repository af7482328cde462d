// Routes are stored in the URL fragment, so the UI works at any path that it is served from.
import { useEffect, useState } from "preact/hooks";

export interface Route {
  path: string[];
  query: URLSearchParams;
}

/** Percent-encodes each segment, because external IDs may contain any character. */
export function buildHref(...path: string[]): string {
  return `#/${path.map(encodeURIComponent).join("/")}`;
}

export function parseRoute(): Route {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  try {
    return { path: path.split("/").filter(Boolean).map(decodeURIComponent), query: new URLSearchParams(query) };
  } catch {
    // A truncated percent escape fails to decode. The raw path matches no route and shows "No such page".
    return { path: [path], query: new URLSearchParams() };
  }
}

export function useRoute(): Route {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const handleHashChange = (): void => setHash(location.hash);
    handleHashChange();
    addEventListener("hashchange", handleHashChange);
    return () => removeEventListener("hashchange", handleHashChange);
  }, []);
  return parseRoute();
}

/** Merges `changes` into the route's query string, where they survive Back and reload. "" removes a parameter. */
export function updateRouteQuery(changes: Record<string, string>): void {
  const { path, query } = parseRoute();
  const entries = Object.entries({ ...Object.fromEntries(query), ...changes }).filter(([, value]) => value !== "");
  location.replace(buildHref(...path) + (entries.length > 0 ? `?${new URLSearchParams(entries)}` : ""));
}

/** Like `useState`, but the value belongs to the history entry, so that Back and a reload restore it. */
export function useHistoryState<Value>(name: string): [Value | undefined, (value: Value) => void] {
  const [, setRenderedValue] = useState<Value>();
  function storeValue(value: Value): void {
    history.replaceState({ ...history.state, [name]: value }, "");
    setRenderedValue(value);
  }
  return [history.state?.[name], storeValue];
}
