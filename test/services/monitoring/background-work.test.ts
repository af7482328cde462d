import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { captureError, Client } from "../../support/client.js";
import { runErasure } from "../../support/erasure.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const fixture = useServer({ KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
const deliveries = [];
const receiver = createServer(async (request, response) => {
  deliveries.push(JSON.parse(await readText(request)));
  response.writeHead(request.url === "/broken" ? 500 : 204).end();
});
const SESSION_ID_SQL = '(SELECT id FROM "Session" WHERE "externalId" = $1)';

async function withWebhook(path, runTest) {
  const url = `http://127.0.0.1:${receiver.address().port}${path}`;
  const { webhook } = (await fixture.admin.query(`mutation { createWebhook(url: "${url}") { webhook { id } } }`))
    .createWebhook;
  await runTest().finally(() => fixture.admin.query(`mutation { deleteWebhook(id: "${webhook.id}") { id } }`));
}

async function findFailure(sessionId) {
  const query = "{ backgroundWork { failedSessions { session { id } task damaged message } } }";
  const { failedSessions } = (await fixture.admin.query(query)).backgroundWork;
  return failedSessions.find(({ session }) => session.id === sessionId);
}

async function readMetrics() {
  return (await fetch(`${fixture.server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })).text();
}

/** Replaces the content of the session's only batch, and returns the previous content. */
async function replaceBatch(sessionId, content) {
  const condition = `"streamId" IN (SELECT id FROM "Stream" WHERE "sessionId" = ${SESSION_ID_SQL})`;
  const [previous] = await fixture.installation.runSql(`SELECT content FROM "Batch" WHERE ${condition}`, [sessionId]);
  await fixture.installation.runSql(`UPDATE "Batch" SET content = $2 WHERE ${condition}`, [sessionId, content]);
  return previous.content;
}

function makeRetryDue(sessionId) {
  return fixture.installation.runSql(
    `UPDATE "SessionFailure" SET "retryAt" = now() WHERE "sessionId" = ${SESSION_ID_SQL}`,
    [sessionId],
  );
}

beforeAll(async () => {
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  await enrollClass(fixture.admin);
});
afterAll(() => receiver.close());

test("a damaged session is not judged, blocks no later result or export, is reported, and recovers when repaired", async () => {
  const { admin, installation } = fixture;
  const text = await ingestEssay(admin, { sessionId: "damaged", userId: "ada", day: 3 });
  const content = await replaceBatch("damaged", Buffer.from([1, 200]));
  await admin.close("damaged", text);
  await admin.close("later", await ingestEssay(admin, { sessionId: "later", userId: "ada", day: 4 }));
  expect(await waitForCurrentResult(admin, "later")).toEqual({ verdict: "MATCH" });

  expect(await admin.getSession("damaged", "analysisState needsALook result { current }")).toEqual({
    analysisState: "FAILED",
    needsALook: false,
    result: null,
  });
  expect(await captureError(admin.query('{ verification(sessionId: "damaged") { verdict } }'))).toMatch(
    /^DAMAGED_DATA/,
  );
  expect(await findFailure("damaged")).toMatchObject({ task: "ANALYSIS", damaged: true });
  expect(await readMetrics()).toMatch(/keywitness_sessions_failed\{cause="damaged"\} 1\n/);
  expect((await installation.run(["status"])).stdout).toMatch(/damaged .* ANALYSIS .* can't be decoded/);

  const { sessions } = (await admin.query('{ exportUser(userId: "ada") }')).exportUser;
  expect(sessions.find(({ id }) => id === "damaged")).toMatchObject({
    finalText: text,
    streams: [{ batches: [], damagedBatchNumbers: [0] }],
    failures: [{ isDamaged: true }],
  });
  const output = join(installation.directory, "events.jsonl");
  expect(await installation.runJson(["export", "events", "--user", "ada", "--output", output])).toMatchObject({
    sessions: 3,
    leftOut: { "sessions with damaged events": 1 },
  });

  await replaceBatch("damaged", content);
  await makeRetryDue("damaged");
  expect(await waitForCurrentResult(admin, "damaged")).toEqual({ verdict: "MATCH" });
  await waitUntil(async () => !(await findFailure("damaged")));
});

test("a damaged session that is enrolled blocks neither its user's results nor a classmate's", async () => {
  const { admin } = fixture;
  await ingestEssay(admin, { sessionId: "ben-3", userId: "ben", day: 3 });
  await admin.enroll("ben-3");
  await replaceBatch("ben-3", Buffer.from([9]));
  // This replaces the profile, which is then fitted from the stored batches.
  await admin.unenroll("ben-1");
  await admin.enroll("ben-1");
  for (const userId of ["ben", "cleo"]) {
    const sessionId = `${userId}-essay`;
    await admin.close(sessionId, await ingestEssay(admin, { sessionId, userId, day: 4 }));
    expect(await waitForCurrentResult(admin, sessionId)).toEqual({ verdict: "MATCH" });
  }
  expect(await findFailure("ben-3")).toMatchObject({ damaged: true });
  await runErasure(admin, 'eraseSession(sessionId: "ben-3")');
  expect(await findFailure("ben-3")).toBeUndefined();
});

test("a session whose trust throws is reported, and the sessions behind it get their alarms", async () => {
  const { admin, installation } = fixture;
  // With two batches it has the largest backlog, and so comes first.
  await ingestEssay(admin, { sessionId: "throwing", userId: "dev", day: 3 });
  await admin.ingest({ sessionId: "throwing", userId: "dev", batch: 1, events: [] });
  await installation.runSql(`INSERT INTO "Trust" VALUES (${SESSION_ID_SQL}, 0, '{"level": "unreadable"}')`, [
    "throwing",
  ]);
  await ingestEssay(admin, { sessionId: "takeover", userId: "eli", typist: 77, day: 3 });
  await withWebhook("/", async () => {
    await waitUntil(() =>
      deliveries.some(({ type, data }) => type === "session.trust_alarm" && data.sessionId === "takeover"),
    );
    expect(await findFailure("throwing")).toMatchObject({ task: "TRUST", damaged: false });

    await installation.runSql(`DELETE FROM "Trust" WHERE "sessionId" = ${SESSION_ID_SQL}`, ["throwing"]);
    await makeRetryDue("throwing");
    await waitUntil(async () => !(await findFailure("throwing")));
  });
});

test("a failed job is shown with its cause, and only to its own institution", async () => {
  const { admin, installation, server } = fixture;
  const other = new Client(server.url, (await installation.runJson(["create-institution", "other"])).secret);
  const listJobs = async (client) =>
    (await client.query("{ backgroundWork { failedJobs { queue message retryAt } } }")).backgroundWork.failedJobs;
  await withWebhook("/broken", async () => {
    await admin.close("undelivered", await ingestEssay(admin, { sessionId: "undelivered", userId: "eli", day: 4 }));
    const expected = { queue: "webhook", message: "The endpoint responded with HTTP status 500." };
    expect(await waitUntil(async () => (await listJobs(admin))[0])).toEqual({
      ...expected,
      retryAt: expect.any(String),
    });
    expect(await listJobs(other)).toEqual([]);
    // The job is not listed during a retry.
    await waitUntil(async () => /keywitness_jobs_failed\{queue="webhook"\} [1-9]/.test(await readMetrics()));
    expect(await waitUntil(async () => (await installation.runJson(["status"])).failedJobs[0])).toMatchObject(expected);
  });
});
