import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import "graphiql/setup-workers/vite";
import { type ReactNode, useEffect, useMemo } from "react";
import { buildViewerHeaders, roleId, SIGN_IN_POLL_INTERVAL_MS, watchSignIn } from "../shared/sign-in-watch.js";
import { createWebSocketClient } from "../shared/web-socket.js";
import { fetchViewerId, signOut } from "./account.js";
import { openTabStorage } from "./tab-storage.js";

/** The collections plugin writes to `localStorage` directly, and the history plugin would store headers. */
const NO_PLUGINS: [] = [];

/** Loading the page without a sign-in discards the stored tabs. */
function signOutAndReload(): void {
  signOut().then(
    () => location.reload(),
    (error: Error) => alert(`You are still signed in. ${error.message}`),
  );
}

async function reloadIfSignInEnded(viewerId: string): Promise<void> {
  const currentViewerId = await fetchViewerId();
  if (currentViewerId !== undefined && currentViewerId !== viewerId) location.reload();
}

export function Editor({ viewerId, tabs }: { viewerId: string; tabs: { query: string }[] }): ReactNode {
  const transport = useMemo(() => {
    const headers = buildViewerHeaders(viewerId);
    const subscriptionClient = createWebSocketClient(() => ({ viewerId: encodeURIComponent(viewerId), roleId }));
    return createTransport({
      url: "/graphql",
      headers,
      subscriptionClient,
      supportedMethods: ["POST"],
      enableIncrementalDelivery: false,
    });
  }, [viewerId]);
  const storage = useMemo(() => openTabStorage(viewerId), [viewerId]);
  useEffect(() => watchSignIn(() => void reloadIfSignInEnded(viewerId), SIGN_IN_POLL_INTERVAL_MS), [viewerId]);
  const brand = (
    <nav className="brand" aria-label="Keywitness">
      <a href={`/${location.search}`}>Keywitness</a>
      <button onClick={signOutAndReload}>Sign out</button>
    </nav>
  );
  return (
    <GraphiQL
      transport={transport}
      defaultTabs={tabs}
      brand={brand}
      storage={storage}
      plugins={NO_PLUGINS}
      shouldPersistHeaders={false}
    />
  );
}
