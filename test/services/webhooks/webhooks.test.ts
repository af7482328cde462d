import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { useServer } from "../../support/installation.js";
import { enrollClass, STUDENTS, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const fixture = useServer({ KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
const receivedRequests = [];
const queuedStatusCodes = [];
const receiver = createServer(async (request, response) => {
  receivedRequests.push({ url: request.url, headers: request.headers, body: await readText(request) });
  response.writeHead(queuedStatusCodes.shift() ?? 204, { location: "/elsewhere" }).end();
});

beforeAll(async () => {
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  await enrollClass(fixture.admin);
  // Wait for the results of the enrolled sessions, so that they aren't delivered to the test's webhook.
  for (const id of STUDENTS.flatMap((user) => [`${user}-1`, `${user}-2`]))
    await waitForCurrentResult(fixture.admin, id);
});
afterAll(() => receiver.close().closeAllConnections());

test("delivers a signed result without text, and retries a redirect under the same ID instead of following it", async () => {
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;
  const { secret } = (
    await fixture.admin.query("mutation ($url: String!) { createWebhook(url: $url) { secret } }", { url })
  ).createWebhook;
  const getLastFailure = async () =>
    (await fixture.admin.query("{ webhooks { lastFailure } }")).webhooks[0].lastFailure;
  queuedStatusCodes.push(307);
  await fixture.admin.close(
    "essay",
    await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", typist: 77, day: 3 }),
  );

  expect(await waitUntil(getLastFailure)).toBe("The endpoint responded with HTTP status 307.");
  await waitUntil(async () => !(await getLastFailure()));
  expect(receivedRequests.map(({ url }) => url)).toEqual(["/hook", "/hook"]);
  const [firstAttempt, secondAttempt] = receivedRequests;
  expect(secondAttempt.headers["webhook-id"]).toBe(firstAttempt.headers["webhook-id"]);
  expect(new Webhook(secret).verify(secondAttempt.body, secondAttempt.headers)).toEqual({
    type: "session.analyzed",
    timestamp: expect.any(String),
    data: {
      sessionId: "essay",
      userId: "ada",
      courseId: "history",
      version: 1,
      finding: { kind: "MISMATCH", label: "Unlike their typing", message: expect.any(String) },
      verdict: "MISMATCH",
      coverage: expect.objectContaining({ unlike: expect.closeTo(1, 1) }),
      score: expect.any(Number),
      accountedFor: 1,
      reasons: expect.any(Array),
      needsALook: true,
      hasFlaggedEarlierVersion: false,
      engineVersion: expect.any(String),
    },
  });

  // A new finding is delivered although the verdict and the review priority are unchanged.
  const findDelivery = (kind) =>
    receivedRequests.map(({ body }) => JSON.parse(body).data).find(({ finding }) => finding.kind === kind);
  await fixture.admin.ingest({ sessionId: "blank", userId: "ben", events: [] });
  await fixture.admin.close("blank");
  const { verdict } = await waitUntil(() => findDelivery("INSUFFICIENT_DATA"));
  await fixture.admin.close("blank", "");
  expect(await waitUntil(() => findDelivery("EMPTY"))).toMatchObject({ sessionId: "blank", verdict });
});
