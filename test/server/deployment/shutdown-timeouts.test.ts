// The tests run concurrently, since each mostly waits for a timeout.
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import pg from "pg";
import WebSocket from "ws";
import { ADMIN_KEY, Installation } from "../../support/installation.js";

/** Resolves when the server has the headers of a request whose body never arrives. */
async function startStalledRequest({ url }) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${ADMIN_KEY}`, expect: "100-continue" };
  const stalledRequest = request(`${url}/graphql`, { method: "POST", headers });
  await once(stalledRequest, "continue");
  return { error: once(stalledRequest, "error") };
}

async function withServer(runTest) {
  const installation = await Installation.create();
  try {
    await runTest(await installation.serve(), installation);
  } finally {
    await installation.remove();
  }
}

test.concurrent("SIGTERM closes an unused connection at once, and stalled ones after the request timeout", () =>
  withServer(async (server) => {
    const unusedSocket = connect(new URL(server.url).port, "127.0.0.1").resume();
    await once(unusedSocket, "connect");
    const webSocket = new WebSocket(`${server.url.replace("http", "ws")}/graphql`, "graphql-transport-ws");
    await once(webSocket, "open");
    webSocket.pause();
    const { error } = await startStalledRequest(server);

    expect(await server.stop("SIGTERM")).toBe(0);
    expect(await error).toMatchObject([{ code: "ECONNRESET" }]);
    // Only the WebSocket and the stalled request were left at the timeout.
    expect(server.stderr).toMatch(/"connectionCount":2,.*exceeded the shutdown timeout/);
    webSocket.terminate();
  }),
);

test.concurrent("the process exits at the total timeout if a statement is blocked", () =>
  withServer(async (server, installation) => {
    const client = new pg.Client(installation.connectionUrl).on("error", () => {});
    await client.connect();
    await client.query('BEGIN; LOCK TABLE "ApiKey"');
    await startStalledRequest(server);
    expect(await server.stop("SIGTERM")).toBe(1);
    expect(server.stderr).toContain('"timeoutMs":20000,"msg":"exiting, because the shutdown exceeded its timeout"');
  }),
);
