import { captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { ingestEssay } from "../support/simulated-class.js";
import { waitUntil } from "../support/wait.js";

const fixture = useServer();

test("a database error exposes no SQL and no stack, to the caller or in the log", async () => {
  await fixture.installation.runSql('ALTER TABLE "Batch" ADD CONSTRAINT hidden_name CHECK (number < 900)');
  const failure = captureError(
    fixture.admin.ingest({
      sessionId: "constraint",
      userId: "ada",
      batch: 900,
      events: [{ type: "DOWN", time: 1, key: "SECRET" }],
    }),
  );
  expect(await failure).toBe("INTERNAL_SERVER_ERROR: Internal server error. See the server's log.");
  await waitUntil(() => fixture.server.stderr.includes("unexpected failure"));
  expect(fixture.server.stderr).not.toMatch(/hidden_name|INSERT|SECRET/);
  expect(
    fixture.server.stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).level),
  ).toContain("error");
});

test("health checks need no key, metrics need an admin key, and responses have security headers", async () => {
  const fetchPath = (path, key) =>
    fetch(`${fixture.server.url}${path}`, { headers: key ? { authorization: `Bearer ${key}` } : {} });
  await ingestEssay(fixture.admin, { sessionId: "ada-1", userId: "ada", day: 1 });
  await fixture.admin.enroll("ada-1");
  await fixture.admin.send("{ a ".repeat(21) + "}".repeat(21));
  const { key } = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  const responses = await Promise.all([
    fetchPath("/livez"),
    fetchPath("/readyz"),
    fetchPath("/metrics"),
    fetchPath("/metrics", key),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 401, 403]);
  const metrics = await (await fetchPath("/metrics", fixture.admin.key)).text();
  expect(metrics).toMatch(/keywitness_request_seconds_count\{field="enrollSession"\} \d+/);
  expect(metrics).toMatch(/keywitness_errors_total\{code="LIMIT_EXCEEDED"\} \d+/);
  expect(metrics).toMatch(/keywitness_jobs_waiting\{queue="analyze"\} \d+/);
  expect(responses[0].headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
});
