// All typing here is simulated.
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../../src/common/limits.js";
import { captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay } from "../support/simulated-class.js";
import { waitUntil, waitUntilSettled } from "../support/wait.js";

const fixture = useServer();
const VERIFICATION_QUERY = "query ($id: ID!) { verification(sessionId: $id) { verdict } }";
/** Together more events than an interactive thread reads at once. */
const VISITS = Array.from({ length: 9 }, (_, day) => simulateEssay(2, 10 + day, 6_000).content);

function buildAliases(count, buildField) {
  return Array.from({ length: count }, (_, index) => `a${index}: ${buildField(index)}`).join(" ");
}

function createPaste(text) {
  return { time: 0, inputType: "insertFromPaste", position: 0, text, removed: 0 };
}

async function ingestThesis(sessionId, userId) {
  for (const [index, { events }] of VISITS.entries()) {
    await fixture.admin.ingest({ sessionId, userId, streamId: `visit-${index}`, events });
  }
}

function startQuery(query, signal) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${fixture.admin.key}` };
  return fetch(`${fixture.server.url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query }), signal });
}

async function countAuditEntries(sessionId) {
  const sql = 'SELECT count(*)::int AS count FROM "AuditEntry" WHERE "sessionId" = $1';
  return (await fixture.installation.runSql(sql, [sessionId]))[0].count;
}

async function countBulkTasks() {
  const response = await fetch(`${fixture.server.url}/metrics`, {
    headers: { authorization: `Bearer ${fixture.admin.key}` },
  });
  return Number(/^keywitness_bulk_tasks_running (\d+)$/m.exec(await response.text())[1]);
}

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 3 });
  await ingestThesis("thesis", "ada");
});

test("a small verification is answered while a thesis is analyzed, which stops when its caller leaves", async () => {
  const controller = new AbortController();
  const thesis = startQuery('{ verification(sessionId: "thesis") { verdict } }', controller.signal).then(
    () => "answered",
    () => "cancelled",
  );
  await waitUntil(async () => (await countBulkTasks()) === 1);
  expect(await fixture.admin.query(VERIFICATION_QUERY, { id: "essay" })).toEqual({
    verification: { verdict: "MATCH" },
  });
  controller.abort();
  expect(await thesis).toBe("cancelled");
  await fixture.admin.query(VERIFICATION_QUERY, { id: "essay" });
  expect(await countBulkTasks()).toBe(0);
});

test("a thesis that is handed in doesn't delay the stored result of a later hand-in", async () => {
  const getState = async (id) => (await fixture.admin.getSession(id, "analysisState")).analysisState;
  await ingestThesis("handed-in-thesis", "ada");
  await ingestEssay(fixture.admin, { sessionId: "later-essay", userId: "ada", day: 6 });
  await fixture.admin.close("handed-in-thesis");
  await fixture.admin.close("later-essay");
  await waitUntil(async () => (await getState("later-essay")) === "UP_TO_DATE");
  await waitUntil(async () => (await getState("handed-in-thesis")) === "UP_TO_DATE");
  const sql = `SELECT "externalId" AS id FROM "Session" s JOIN "Result" r ON r."sessionId" = s.id
    WHERE "externalId" IN ('handed-in-thesis', 'later-essay') ORDER BY r."analyzedAt"`;
  expect(await fixture.installation.runSql(sql)).toEqual([{ id: "later-essay" }, { id: "handed-in-thesis" }]);
  // Otherwise another test's enrollment would have them recomputed on a bulk thread.
  for (const id of ["handed-in-thesis", "later-essay"]) {
    await fixture.admin.query(`mutation { eraseSession(sessionId: "${id}") { sessionsErased } }`);
  }
});

test("499 aliases of a thesis are answered", async () => {
  const data = await fixture.admin.query(
    `{ ${buildAliases(499, () => 'verification(sessionId: "thesis") { verdict }')} }`,
  );
  expect(Object.values(data)).toEqual(Array(499).fill({ verdict: "MISMATCH" }));
});

test("no further alias starts after its caller has left", async () => {
  await waitUntilSettled(fixture.admin);
  await waitUntil(async () => (await countBulkTasks()) === 0);
  await ingestEssay(fixture.admin, { sessionId: "aliased", userId: "ada", day: 4 });
  const controller = new AbortController();
  const query = `{ ${buildAliases(499, () => 'verification(sessionId: "aliased") { verdict }')} }`;
  void startQuery(query, controller.signal).catch(() => {});
  await waitUntil(async () => (await countAuditEntries("aliased")) > 0);
  controller.abort();
  await sleep(2_000);
  const entryCount = await countAuditEntries("aliased");
  await sleep(2_000);
  expect([await countAuditEntries("aliased"), await countBulkTasks()]).toEqual([entryCount, 0]);
  expect(entryCount).toBeLessThan(499);
});

test("a small session is verified against a profile that is fitted on a thesis", async () => {
  await ingestThesis("enrolled-thesis", "zoe");
  await fixture.admin.enroll("enrolled-thesis");
  await ingestEssay(fixture.admin, { sessionId: "after-thesis", userId: "zoe", typist: 2, day: 5 });
  const { verification } = await fixture.admin.query(VERIFICATION_QUERY, { id: "after-thesis" });
  expect(verification.verdict).toBe("MATCH");
  await fixture.admin.query('mutation { eraseUser(userId: "zoe") { sessionsErased } }');
});

test("events are read back whole across pages of batches, of bytes and of streams", async () => {
  const { events } = VISITS[0];
  for (let batch = 0; batch < 520; batch++) {
    await fixture.admin.ingest({ sessionId: "paged", userId: "gus", batch, events: [events[batch]] });
  }
  await ingestThesis("paged", "gus");
  const expected = [...events.slice(0, 520), ...VISITS.flatMap((visit) => visit.events)].map(({ time }) => ({ time }));
  const fields = "head: events(first: 1000) { time } tail: events(offset: 100000, first: 100000) { time }";
  expect(expected.length).toBeGreaterThan(100_000);
  expect(await fixture.admin.getSession("paged", fields)).toEqual({
    head: expected.slice(0, 1_000),
    tail: expected.slice(100_000),
  });
});

test("a text counts towards a query's cost each time that it is returned", async () => {
  const text = "word \ud83d\ude00 ".repeat(LIMITS.textLength / 8);
  await fixture.admin.ingest({ sessionId: "pasted", userId: "gus", events: [], edits: [createPaste(text)] });
  expect(await fixture.admin.getSession("pasted", "edits { text }")).toEqual({ edits: [{ text }] });
  const aliasedRead = fixture.admin.getSession(
    "pasted",
    buildAliases(30, () => "edits { text }"),
  );
  expect(await captureError(aliasedRead)).toMatch(/^LIMIT_EXCEEDED: The query's cost/);
});

test("a session takes no edit past its limit", async () => {
  const ingestEdit = (batch) =>
    fixture.admin.ingest({ sessionId: "full", userId: "gus", batch, events: [], edits: [createPaste("a")] });
  await ingestEdit(0);
  const sql = `UPDATE "Session" SET "editCount" = "editCount" + $1 WHERE "externalId" = 'full'`;
  await fixture.installation.runSql(sql, [LIMITS.editsPerSession - 2]);
  await ingestEdit(1);
  expect(await captureError(ingestEdit(2))).toMatch(/^LIMIT_EXCEEDED: The session is full.* 1000000 edits/);
});
