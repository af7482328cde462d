import { type Client, createClient } from "graphql-ws";

/** The client connects at the first subscription, disconnects after the last, and retries a lost connection a few times. */
export function createWebSocketClient(getConnectionParams: () => Record<string, string | undefined>): Client {
  return createClient({
    url: `${location.origin.replace(/^http/, "ws")}/graphql`,
    connectionParams: getConnectionParams,
  });
}
