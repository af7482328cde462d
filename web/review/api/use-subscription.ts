import { stringifyDocument, type TypedDocumentNode } from "@urql/core";
import { useEffect, useState } from "preact/hooks";
import { roleId } from "../../shared/sign-in-watch.js";
import { createWebSocketClient } from "../../shared/web-socket.js";
import { launchToken } from "./client.js";
import { getCurrentSignIn } from "./current-sign-in.js";

const webSocketClient = createWebSocketClient(() =>
  launchToken
    ? { authorization: `Bearer ${launchToken}` }
    : { viewerId: encodeURIComponent(getCurrentSignIn()?.viewerId ?? ""), roleId },
);

interface SubscriptionState<Data> {
  data?: Data;
  error?: Error;
  retry(): void;
}

/** Returns the latest payload of `subscription`. Calls `onComplete` when the server ends the subscription. */
export function useSubscription<Data, Variables extends Record<string, unknown>>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  onComplete: () => void,
): SubscriptionState<Data> {
  const [retryCount, setRetryCount] = useState(0);
  const [state, setState] = useState<{ data?: Data; error?: Error }>({});
  useEffect(() => {
    let isSubscribed = true;
    const handleError = (): void => {
      isSubscribed = false;
      setState({ error: new Error("Live updates have stopped. Check your connection, then try again.") });
    };
    const unsubscribe = webSocketClient.subscribe<Data>(
      { query: stringifyDocument(subscription), variables },
      {
        next: ({ data, errors }) => (data && !errors ? setState({ data }) : handleError()),
        error: handleError,
        complete: () => isSubscribed && onComplete(),
      },
    );
    return () => {
      isSubscribed = false;
      unsubscribe();
    };
  }, [retryCount, JSON.stringify(variables)]);
  return { ...state, retry: () => setRetryCount(retryCount + 1) };
}
