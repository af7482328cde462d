import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { Client, captureError } from "../../support/client.js";
import { useSessionCleanup } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { simulateEssay, ingestEssay } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

const SETTINGS = { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" };
const fixture = useServer(SETTINGS);
let firstClient;
let secondClient;

beforeAll(async () => {
  firstClient = fixture.admin;
  secondClient = (await fixture.installation.serve({ ...SETTINGS, DATABASE_URL: fixture.installation.connectionUrl }))
    .admin;
});
useSessionCleanup(fixture);

async function enrollEssay(userId, day) {
  await ingestEssay(firstClient, { sessionId: `${userId}-${day}`, userId, day });
  await firstClient.enroll(`${userId}-${day}`);
}

test("an enrollment or an erasure on one server takes effect immediately on the other, despite its caches", async () => {
  const buildRankingField = (method) =>
    `${method}: authorship(sessionId: "essay", method: ${method}) { candidates { score } }`;
  const queryRankings = (client) =>
    client.query(`{ ${buildRankingField("LIKELIHOOD")} ${buildRankingField("CONTEXT_TREE")} }`);
  await ingestEssay(firstClient, { sessionId: "essay", userId: "ada", day: 3, characters: 300 });
  await enrollEssay("ada", 1);
  const before = await queryRankings(secondClient);

  await enrollEssay("ada", 2);
  const after = await queryRankings(secondClient);
  expect(after).toEqual(await queryRankings(firstClient));
  for (const method of Object.keys(after)) expect(after[method]).not.toEqual(before[method]);
  await enrollEssay("ben", 1);
  for (const { candidates } of Object.values(await queryRankings(secondClient))) expect(candidates).toHaveLength(2);

  await firstClient.query('mutation { eraseUser(userId: "ben") { sessionsErased } }');
  expect(await queryRankings(secondClient)).toEqual(after);
  await firstClient.query('mutation { eraseSession(sessionId: "ada-2") { sessionsErased } }');
  expect(await queryRankings(secondClient)).toEqual(before);
});

test("a key revoked on one server is rejected immediately by the other", async () => {
  await firstClient.ingest({ sessionId: "essay", userId: "ada", events: [] });
  const { key, keyId } = await firstClient.withKey({ scopes: ["VERIFY"] });
  const keyClient = new Client(secondClient.url, key);
  expect(await keyClient.getSession("essay", "id")).toEqual({ id: "essay" });
  await firstClient.query("mutation ($keyId: ID!) { revokeApiKey(id: $keyId) { id } }", { keyId });
  expect(await captureError(keyClient.getSession("essay", "id"))).toBe("UNAUTHENTICATED: This key was revoked.");
});

test("a subscriber to one server receives updates for batches sent to the other", async () => {
  await enrollEssay("ada", 1);
  const { events } = simulateEssay("ada", 4, 400).content;
  const sendBatch = (batch) =>
    firstClient.ingest({
      sessionId: "live",
      userId: "ada",
      batch,
      events: events.slice(400 * batch, 400 * (batch + 1)),
    });
  await sendBatch(0);
  const socket = createClient({
    url: `${secondClient.url.replace("http", "ws")}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${secondClient.key}` },
  });
  const changes = socket.iterate({ query: 'subscription { trust(sessionId: "live") { keystrokeCount } }' });
  const readKeystrokeCount = async () => (await changes.next()).value.data.trust.keystrokeCount;
  const initialCount = await readKeystrokeCount();
  await sendBatch(1);
  expect(await readKeystrokeCount()).toBeGreaterThan(initialCount);
  await socket.dispose();
});

test("a session closed on both servers causes one webhook delivery and one enrollment", async () => {
  const deliveredSessionIds = [];
  const receiver = createServer(async (request, response) => {
    const { type, data } = await json(request);
    if (type === "session.analyzed" && data.courseId === "art") deliveredSessionIds.push(data.sessionId);
    response.end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}/`;
  const { createWebhook } = await firstClient.query(`mutation { createWebhook(url: "${url}") { webhook { id } } }`);
  const ids = ["cleo", "dev", "eli"];
  for (const id of ids)
    await ingestEssay(firstClient, { sessionId: id, userId: id, courseId: "art", day: 1, characters: 400 });
  await firstClient.query('mutation { setAutoEnroll(courseId: "art", enabled: true) { id } }');

  await Promise.all(ids.flatMap((id) => [firstClient.close(id), secondClient.close(id)]));
  const unfinishedJobs = "SELECT FROM pgboss.job WHERE name IN ('analyze', 'webhook') AND state < 'completed'";
  await waitUntil(async () => (await fixture.installation.runSql(unfinishedJobs)).length === 0);
  await firstClient.query(`mutation { deleteWebhook(id: "${createWebhook.webhook.id}") { id } }`);
  receiver.close().closeAllConnections();

  expect(deliveredSessionIds.sort()).toEqual(ids);
  const enrolled = await fixture.installation.runSql(
    `SELECT "sessionId" FROM "AuditEntry" WHERE action = 'ENROLLED' AND "actorId" = 'automatic' ORDER BY 1`,
  );
  expect(enrolled.map(({ sessionId }) => sessionId)).toEqual(ids);
});
