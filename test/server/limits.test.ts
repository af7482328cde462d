import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { getPriority } from "node:os";
import { getIntrospectionQuery } from "graphql";
import { LIMITS } from "../../src/common/limits.js";
import { Client, captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { enrollClass, simulateUniformTyping } from "../support/simulated-class.js";
import { waitUntil } from "../support/wait.js";

const fixture = useServer();
const repeatText = (count, getPart) => Array.from({ length: count }, (_, index) => getPart(index)).join(" ");
beforeAll(() => enrollClass(fixture.admin));

test.each([
  ["20 levels", `{ user(id: "ada") { ${repeatText(7, () => "sessions { nodes { user {")} id ${"}".repeat(23)}`],
  ["20 levels", `${"{ a ".repeat(100_000)}${"}".repeat(100_000)}`],
  ["500 aliases", `{ ${repeatText(501, (index) => `a${index}: viewer { id }`)} }`],
  [
    "2000 fields and fragments",
    `{ ...f0 } ${repeatText(40, (index) => `fragment f${index} on Query { ...f${index + 1} ...f${index + 1} }`)}`,
  ],
  ["2000 fields and fragments", `{ __typename } fragment unused on Query { ${"__typename ".repeat(50_000)} }`],
  ["500000 tokens. Send events as variables", `{ a(b: [${"1 ".repeat(500_001)}]) }`],
])("a query with more than %s is rejected", async (limit, query) => {
  expect(await captureError(fixture.admin.query(query))).toBe(`LIMIT_EXCEEDED: The query has more than ${limit}.`);
});

/** Ingests 10,000 events that are literals in the query, instead of variables. */
function ingestInlineEvents(sessionId) {
  const events = repeatText(
    10_000,
    (index) => `{ type: ${index % 2 ? "UP" : "DOWN"}, time: ${90 * index}, code: "KeyA" }`,
  );
  const input = `{ sessionId: "${sessionId}", userId: "ada", batch: 0, events: [${events}] }`;
  return fixture.admin.query(`mutation { ingestEvents(input: ${input}) { late } }`);
}

test("introspection, and 10,000 events written into the query, are within the limits", async () => {
  expect((await fixture.admin.query(getIntrospectionQuery())).__schema.types.length).toBeGreaterThan(50);
  await ingestInlineEvents("inline");
});

test("a short query with a huge result exceeds the cost budget", async () => {
  await ingestInlineEvents("large");
  const { errors } = await fixture.admin.send(
    `{ session(id: "large") { ${repeatText(60, (index) => `a${index}: events { time }`)} } }`,
  );
  expect(errors[0]).toMatchObject({
    message: expect.stringMatching(/^The query's cost exceeds the limit of 500000/),
    extensions: { code: "LIMIT_EXCEEDED" },
  });
});

describe("extreme input", () => {
  const cases = [
    [
      "one key held for an hour",
      [
        ...Array.from({ length: 108_000 }, (_, index) => ({ type: "DOWN", time: 33.3 * index, code: "KeyA" })),
        { type: "UP", time: 3.6e6, code: "KeyA" },
      ],
      1,
    ],
    ["a word of 100,000 letters", simulateUniformTyping("abcde".repeat(20_000)), 100_000],
    [
      "huge times, and NUL",
      simulateUniformTyping("a\0b").map((event, index) => ({
        ...event,
        time: index < 3 ? -1e14 + index : 1e14 - 9 + index,
      })),
      3,
    ],
  ];

  beforeAll(async () => {
    for (const [sessionId, events] of cases) {
      for (let batch = 0; batch * LIMITS.eventsPerBatch < events.length; batch++) {
        const batchEvents = events.slice(batch * LIMITS.eventsPerBatch, (batch + 1) * LIMITS.eventsPerBatch);
        await fixture.admin.ingest({ sessionId, userId: "odd", batch, events: batchEvents });
      }
      await fixture.admin.close(sessionId, "abc\0");
      await fixture.admin.enroll(sessionId);
    }
  });

  test.each(cases)("%s is stored, enrolled and verified", async (sessionId, _events, keystrokeCount) => {
    const query = `query ($sessionId: ID!) { session(id: $sessionId) { keystrokeCount composition { accountedFor } trust { level } }
    authorship(sessionId: $sessionId) { candidates { score gd { mean } } verification { verdict score } } }`;
    const { session, authorship } = await fixture.admin.query(query, { sessionId });
    expect(session.keystrokeCount).toBe(keystrokeCount);
    expect(authorship.verification.verdict).not.toBe("MATCH");
  });
});

async function createRecorder() {
  const { createRecorderToken } = await fixture.admin.query(
    'mutation { createRecorderToken(input: { sessionId: "s", userId: "ada" }) { token } }',
  );
  return new Client(fixture.server.url, createRecorderToken.token);
}

test("a token over its rate limit gets TRY_LATER, and an admin key has no rate limit", async () => {
  const recorder = await createRecorder();
  const postQuery = (client) => client.post('{ "query": "{ __typename }" }');
  for (let round = 0; round < LIMITS.requestsPerMinute.token / 50; round++) {
    const bodies = await Promise.all(
      Array.from({ length: 50 }, () => postQuery(recorder).then((response) => response.json())),
    );
    expect(bodies.filter(({ errors }) => errors)).toEqual([]);
  }
  const rejection = await postQuery(recorder);
  expect([rejection.status, rejection.headers.has("retry-after")]).toEqual([503, true]);
  expect((await rejection.json()).errors).toEqual([
    { message: "Rate limit exceeded: this key allows 1200 requests per minute.", extensions: { code: "TRY_LATER" } },
  ]);
  expect((await postQuery(fixture.admin)).status).toBe(200);
});

/** Resolves once the server has received the headers of a request of the maximum size. The body is never sent. */
async function startStalledUpload(key, onResponse = () => {}) {
  const headers = {
    authorization: `Bearer ${key}`,
    "content-type": "application/json",
    "content-length": LIMITS.bodyBytes,
    expect: "100-continue",
  };
  const upload = request(`${fixture.server.url}/graphql`, { method: "POST", headers }, onResponse).on(
    "error",
    () => {},
  );
  await once(upload, "continue");
  return upload;
}

const getQueryOutcome = async (client) => (await client.send("{ __typename }")).errors?.[0].extensions.code ?? "OK";

test("at the server's concurrency limit, further requests get TRY_LATER", async () => {
  // The uploads reach the limit exactly, so a query in flight before the last one is admitted would get it rejected.
  const uploads = await Promise.all(
    Array.from({ length: LIMITS.inFlight.server.bytes / LIMITS.bodyBytes }, () =>
      startStalledUpload(fixture.admin.key),
    ),
  );
  expect(await captureError(fixture.admin.query("{ __typename }"))).toMatch(
    /^TRY_LATER: Server concurrency limit exceeded: \d+ bytes in flight \(limit 268435456\)\. Retry after 2 s\.$/,
  );
  for (const upload of uploads) upload.destroy();
  expect(await waitUntil(async () => (await getQueryOutcome(fixture.admin)) === "OK")).toBe(true);
});

test("one student's stalled uploads don't block other students", async () => {
  const [stalledStudent, classmate] = [await createRecorder(), await createRecorder()];
  const uploads = [];
  const statuses = [];
  while (uploads.length < LIMITS.inFlight.server.bytes / LIMITS.bodyBytes) {
    uploads.push(await startStalledUpload(stalledStudent.key, ({ statusCode }) => statuses.push(statusCode)));
  }
  await waitUntil(() => statuses.length === uploads.length - LIMITS.inFlight.token.bytes / LIMITS.bodyBytes);
  expect(new Set(statuses)).toEqual(new Set([503]));
  expect([await getQueryOutcome(stalledStudent), await getQueryOutcome(classmate)]).toEqual(["TRY_LATER", "OK"]);
  for (const upload of uploads) upload.destroy();
  expect(await waitUntil(async () => (await getQueryOutcome(stalledStudent)) === "OK")).toBe(true);
});

test("pipelined requests stop counting as in flight when their connection is lost", async () => {
  const body = '{ "query": "{ __typename }" }';
  const requestHead = `POST /graphql HTTP/1.1\r\nhost: test\r\nauthorization: Bearer ${fixture.admin.key}\r\ncontent-type: application/json`;
  const countInFlightRequests = async () => {
    const metrics = await fetch(`${fixture.server.url}/metrics`, {
      headers: { authorization: `Bearer ${fixture.admin.key}` },
    });
    return Number(/^keywitness_requests_under_way (.+)/m.exec(await metrics.text())[1]);
  };
  const socket = connect(Number(new URL(fixture.server.url).port), "127.0.0.1").on("error", () => {});
  socket.write(`${requestHead}\r\ncontent-length: ${body.length}\r\n\r\n${body}`.repeat(50), () => socket.destroy());
  await once(socket, "close");
  expect(await getQueryOutcome(fixture.admin)).toBe("OK");
  expect(await waitUntil(async () => (await countInFlightRequests()) === 0)).toBe(true);
});

(process.platform === "linux" ? test : test.skip)("analysis threads have a lower priority than the main thread", () => {
  const { pid } = fixture.server.child;
  const lowerPriorityThreads = readdirSync(`/proc/${pid}/task`).filter(
    (thread) => getPriority(Number(thread)) > getPriority(pid),
  );
  expect(getPriority(pid)).toBe(getPriority());
  // The two analysis threads and Node's four helper threads.
  expect(lowerPriorityThreads.length).toBeGreaterThanOrEqual(6);
});
