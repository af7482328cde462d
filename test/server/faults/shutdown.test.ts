import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { ADMIN_KEY, Installation } from "../../support/installation.js";
import { FaultWorkload } from "../../support/fault-workload.js";

const KILL_COUNT = Number(process.env.KEYWITNESS_KILLS ?? 4);
const INTERRUPTED_ACTIONS = ["enroll", "eraseSession", "ingest", "eraseUser", "unenroll"];
/** About the duration of a request, so that a kill can occur at any point in one. */
const MAX_KILL_DELAY_MS = 30;

// The tests share one database, since starting a server is most of their cost. Each leaves a running server whose state
// matches `workload`.
const workload = new FaultWorkload();
let installation;
let server;
beforeAll(async () => {
  installation = await Installation.create();
  server = await installation.serve();
  await workload.sendBatch(server.admin);
});
afterAll(() => installation.remove());

async function restartAndCheckState() {
  server = await installation.serve();
  await workload.expectConsistentState(server.admin, installation);
}

test.each(
  Array.from({ length: KILL_COUNT }, (_, index) => [
    index + 1,
    INTERRUPTED_ACTIONS[index % INTERRUPTED_ACTIONS.length],
  ]),
)("kill -9 number %d, during %s, loses no acknowledged write and leaves no partial profile", async (_, action) => {
  workload.start(server.admin);
  await workload.waitForPendingAction(action);
  await sleep(workload.random.drawInteger(MAX_KILL_DELAY_MS));
  await server.stop("SIGKILL");
  const failures = await workload.waitForFailures();
  await restartAndCheckState();
  // A busy database may have rejected a request before the kill.
  for (const { code, message } of failures) expect(code ?? message).toMatch(/^(fetch failed|terminated|TRY_LATER)$/);
});

test("SIGTERM completes in-flight requests, accepts no new ones, and exits with code 0", async () => {
  await server.admin.ingest({ sessionId: "s", userId: "eli", events: [] });
  const headers = { "content-type": "application/json", authorization: `Bearer ${ADMIN_KEY}`, expect: "100-continue" };
  const slowRequest = request(`${server.url}/graphql`, { method: "POST", headers });
  await once(slowRequest, "continue");
  workload.start(server.admin);
  await workload.waitForPendingAction("enroll");

  const exited = server.stop("SIGTERM");
  for (const { message } of await workload.waitForFailures()) expect(message).toBe("fetch failed");
  slowRequest.end(JSON.stringify({ query: 'mutation { closeSession(sessionId: "s") { id } }' }));
  const [response] = await once(slowRequest, "response");
  expect(await json(response)).toEqual({ data: { closeSession: { id: "s" } } });
  expect(await exited).toBe(0);
  await restartAndCheckState();
});

test("SIGTERM ends the process while a subscription is open", async () => {
  await server.admin.ingest({ sessionId: "watched", userId: "eli", events: [] });
  const socket = createClient({
    url: `${server.url.replace("http", "ws")}/graphql`,
    webSocketImpl: WebSocket,
    retryAttempts: 0,
    connectionParams: { authorization: `Bearer ${ADMIN_KEY}` },
  });
  const changes = socket.iterate({ query: 'subscription { trust(sessionId: "watched") { level } }' });
  expect((await changes.next()).value).toEqual({ data: { trust: null } });
  const closeCode = changes.next().catch(({ code }) => code);
  expect([await server.stop("SIGTERM"), await closeCode]).toEqual([0, 1001]);
  expect(server.stderr).not.toContain('"level":"error"');
  await restartAndCheckState();
});
