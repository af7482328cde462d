import type { AnyVariables, TypedDocumentNode } from "@urql/core";
import { useEffect, useState } from "preact/hooks";
import { sendRequest } from "./client.js";

export interface LoadState<Data> {
  /** The latest result. It keeps its value while the next one is loading. */
  data?: Data;
  error?: Error;
  isLoading: boolean;
  reload(): void;
}

/** Calls `load` on mount and whenever the JSON of `dependencies` changes. Results of superseded calls are ignored. */
export function useLoad<Data>(load: () => Promise<Data>, dependencies: unknown[]): LoadState<Data> {
  const [reloadCount, setReloadCount] = useState(0);
  const [result, setResult] = useState<{ requestKey?: string; data?: Data; error?: Error }>({});
  const requestKey = JSON.stringify([reloadCount, dependencies]);
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (data) => isCurrent && setResult({ requestKey, data }),
      (error: Error) => isCurrent && setResult({ requestKey, error }),
    );
    return () => void (isCurrent = false);
  }, [requestKey]);
  const isLoading = result.requestKey !== requestKey;
  return {
    data: result.data,
    error: isLoading ? undefined : result.error,
    isLoading,
    reload: () => setReloadCount((count) => count + 1),
  };
}

export function useQuery<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): LoadState<Data> {
  return useLoad(() => sendRequest(query, variables), [variables]);
}
