import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay, simulateSharedTyping } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

const fixture = useServer({ KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
beforeAll(() => enrollClass(fixture.admin));

const EVENTS_PER_BATCH = 60;
const events = simulateSharedTyping(["ada", 77], 20, 400);
const genuineBatchCount = Math.floor(simulateEssay("ada", 20, 400).content.events.length / EVENTS_PER_BATCH);

async function ingestBatches(sessionId, from, to = Math.ceil(events.length / EVENTS_PER_BATCH)) {
  for (let batch = from; batch < to; batch++) {
    await fixture.admin.ingest({
      sessionId,
      userId: "ada",
      batch,
      events: events.slice(batch * EVENTS_PER_BATCH, (batch + 1) * EVENTS_PER_BATCH),
    });
  }
}

function subscribeToTrust(key, sessionId) {
  const url = `${fixture.server.url.replace("http", "ws")}/graphql`;
  const client = createClient({
    url,
    webSocketImpl: WebSocket,
    retryAttempts: 0,
    connectionParams: { authorization: `Bearer ${key}` },
  });
  const subscription = { values: [], termination: null };
  client.subscribe(
    { query: "subscription ($sessionId: ID!) { trust(sessionId: $sessionId) { alarm } }", variables: { sessionId } },
    {
      next: (value) => subscription.values.push(value),
      error: (error) => (subscription.termination = error),
      complete: () => (subscription.termination = "complete"),
    },
  );
  return subscription;
}
const getLastErrorCode = ({ values, termination }) => (values.at(-1)?.errors ?? termination)?.[0]?.extensions?.code;

test("trust drops after a takeover, to the same state whether it is read midway or only at the end", async () => {
  const readTrust = async (id) =>
    await fixture.admin.getSession(id, "trust { level alarm alarmCount keystrokeCount } keystrokeCount");
  await ingestBatches("read-twice", 0, genuineBatchCount);
  expect((await readTrust("read-twice")).trust).toMatchObject({ alarm: false, alarmCount: 0 });
  await ingestBatches("read-twice", genuineBatchCount);
  await ingestBatches("read-once", 0);
  const after = await readTrust("read-twice");
  expect(after.trust).toMatchObject({ alarm: true, alarmCount: 1, keystrokeCount: after.keystrokeCount });
  expect(await readTrust("read-once")).toEqual(after);
});

test("trust follows the enrollment, without another batch", async () => {
  const readTrust = async () => (await fixture.admin.getSession("kim-essay", "trust { alarm alarmCount }")).trust;
  const ingestForKim = (sessionId, typist, day) =>
    ingestEssay(fixture.admin, { sessionId, userId: "kim", courseId: "art", typist, day });
  await ingestForKim("kim-essay", 31, 1);
  expect(await readTrust()).toBeNull();

  await ingestForKim("wrong", 77, 2);
  await fixture.admin.enroll("wrong");
  expect(await readTrust()).toMatchObject({ alarm: true });
  await fixture.admin.unenroll("wrong");
  expect(await readTrust()).toBeNull();

  await ingestForKim("right", 31, 3);
  await fixture.admin.enroll("right");
  expect(await readTrust()).toEqual({ alarm: false, alarmCount: 0 });
});

test("an alarm is sent to a subscriber and to a webhook", async () => {
  const received = [];
  const receiver = createServer(async (request, response) => response.end(void received.push(await json(request))));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const { createWebhook } = await fixture.admin.query(
    "mutation ($url: String!) { createWebhook(url: $url) { webhook { id } } }",
    {
      url: `http://127.0.0.1:${receiver.address().port}/`,
    },
  );

  await ingestBatches("live", 0, genuineBatchCount);
  const subscription = subscribeToTrust(fixture.admin.key, "live");
  await waitUntil(() => subscription.values.length > 0);
  await ingestBatches("live", genuineBatchCount);
  await waitUntil(() => subscription.values.at(-1).data.trust.alarm);
  await fixture.admin.close("live");
  expect(await waitUntil(() => subscription.termination)).toBe("complete");
  expect(subscription.values[0]).toEqual({ data: { trust: { alarm: false } } });

  await ingestBatches("no-subscriber", 0);
  const alarm = await waitUntil(() => received.find(({ data }) => data.sessionId === "no-subscriber"));
  expect(alarm).toMatchObject({ type: "session.trust_alarm", data: { userId: "ada", alarmCount: 1 } });
  expect(alarm.data).not.toHaveProperty("modelKey");
  await fixture.admin.query("mutation ($id: ID!) { deleteWebhook(id: $id) { id } }", createWebhook.webhook);
  receiver.close().closeAllConnections();
});

test("a subscription has the access rules of a query, and ends when its key is revoked", async () => {
  await ingestBatches("idle", 0);
  const unauthenticated = subscribeToTrust("wrong", "idle");
  expect((await waitUntil(() => unauthenticated.termination)).code).toBe(4403);
  for (const [settings, code] of [
    [{ scopes: ["INGEST"] }, "FORBIDDEN"],
    [{ scopes: ["VERIFY"], userId: "ben" }, "NOT_FOUND"],
  ]) {
    const subscription = subscribeToTrust((await fixture.admin.withKey(settings)).key, "idle");
    expect(await waitUntil(() => getLastErrorCode(subscription))).toBe(code);
  }
  const { key, keyId } = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  await ingestBatches("busy", 0, genuineBatchCount);
  const [idle, busy] = [subscribeToTrust(key, "idle"), subscribeToTrust(key, "busy")];
  await waitUntil(() => idle.values.length > 0 && busy.values.length > 0);
  await fixture.admin.query("mutation ($keyId: ID!) { revokeApiKey(id: $keyId) { id } }", { keyId });
  await ingestBatches("busy", genuineBatchCount);
  for (const subscription of [busy, idle]) {
    expect(await waitUntil(() => getLastErrorCode(subscription))).toBe("UNAUTHENTICATED");
    expect(subscription.values.filter(({ data }) => data?.trust)).toHaveLength(1);
  }
});
