import { SCOPES } from "../../../src/common/actor.js";
import { Client, captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateUniformTyping } from "../../support/simulated-class.js";

const fixture = useServer();
const events = simulateUniformTyping("zebra");
const LIST_ALL_QUERY = `{
  users { nodes { id courses { nodes { id } } sessions { totalCount } } }
  courses { nodes { id users { totalCount } sessions { totalCount } } }
  sessions { nodes { id } } }`;

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await fixture.admin.ingest({ sessionId: "diary", userId: "ada", courseId: "private", events });
  await fixture.admin.enroll("diary");
  await fixture.admin.ingest({ sessionId: "never-enrolled", userId: "eli", events: [] });
});

test("rejects a missing, unknown, expired or revoked key", async () => {
  const response = await fixture.admin.post('{"query": "{ __typename }"}', { authorization: "" });
  expect(response.status).toBe(401);
  expect((await response.json()).errors[0].extensions.code).toBe("UNAUTHENTICATED");

  const captureViewerError = (client) => captureError(client.query("{ viewer { id } }"));
  expect(await captureViewerError(new Client(fixture.server.url, "wrong"))).toBe(
    "UNAUTHENTICATED: This key is unknown.",
  );
  expect(await captureViewerError(await fixture.admin.withKey({ scopes: ["VERIFY"], expiresAt: new Date(0) }))).toBe(
    "UNAUTHENTICATED: This key has expired.",
  );
  const revokedClient = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  await revokedClient.query("{ viewer { id } }");
  await fixture.admin.query("mutation ($id: ID!) { revokeApiKey(id: $id) { id } }", { id: revokedClient.keyId });
  expect(await captureViewerError(revokedClient)).toBe("UNAUTHENTICATED: This key was revoked.");
});

test("stores no key's secret", async () => {
  const { key } = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  const stored = JSON.stringify(await fixture.installation.runSql('SELECT * FROM "ApiKey"'));
  for (const secret of [key, fixture.admin.key]) expect(stored).not.toContain(secret);
});

test.each([
  ["INGEST", 'mutation { ingestEvents(input: { sessionId: "x", userId: "eli", batch: 0, events: [] }) { late } }'],
  ["INGEST", 'mutation { closeSession(sessionId: "ada-1") { id } }'],
  ["ENROLL", 'mutation { enrollSession(sessionId: "ada-1") { id } }'],
  ["ENROLL", 'mutation { unenrollSession(sessionId: "never-enrolled") { id } }'],
  ["IDENTIFY", '{ authorship(sessionId: "ada-1") { candidateCount } }'],
  ["READ_TEXT", '{ authorship(sessionId: "ada-1") { candidates { wordTable { md } } } }'],
  ...[
    "events { time }",
    "edits { time }",
    "keystrokes { press }",
    "words { from }",
    "finalText",
    "user { trie { depth } }",
  ].map((field) => ["READ_TEXT", `{ session(id: "ada-1") { ${field} } }`]),
  ["ENROLL", 'mutation { setAutoEnroll(courseId: "history", enabled: false) { id } }'],
  ["ADMIN", "{ apiKeys { id } }"],
  ["ADMIN", 'mutation { createApiKey(input: { name: "x", scopes: [ADMIN] }) { secret } }'],
  ["ADMIN", 'mutation { syncRoster(input: { courseId: "history", members: [] }) { id } }'],
])("requires the scope %s for %s", async (scope, query) => {
  const clientWithoutScope = await fixture.admin.withKey({
    scopes: SCOPES.filter((candidate) => candidate !== scope && candidate !== "RECORD"),
  });
  expect(await captureError(clientWithoutScope.query(query))).toMatch(
    new RegExp(`^FORBIDDEN: .* needs the scope ${scope}( or RECORD)?\\.$`),
  );
  await fixture.admin.query(query);
});

test("a key with only INGEST can't list or erase users", async () => {
  const ingestClient = await fixture.admin.withKey({ scopes: ["INGEST"] });
  for (const query of [
    LIST_ALL_QUERY,
    '{ course(id: "history") { users { totalCount } } }',
    'mutation { eraseUser(userId: "ada") { sessionsErased } }',
  ]) {
    expect(await captureError(ingestClient.query(query))).toMatch(/^FORBIDDEN/);
  }
});

test("a key confined to a course can't access its members' other sessions through any field", async () => {
  const teacher = await fixture.admin.withKey({
    scopes: ["INGEST", "IDENTIFY", "READ_TEXT", "ENROLL"],
    courseId: "history",
  });
  expect(await teacher.getSession("diary", "id")).toBeNull();
  expect(
    await teacher.getUser("ada", 'courses { nodes { id } } sessions { totalCount } trie(prefix: "zebra") { path }'),
  ).toEqual({
    courses: { nodes: [{ id: "history" }] },
    sessions: { totalCount: 2 },
    trie: [],
  });
  expect(await fixture.admin.getUser("ada", 'trie(prefix: "zebra") { path }')).toEqual({ trie: [{ path: "zebra" }] });
  expect(await teacher.query('{ users(filter: { courseId: "private" }) { totalCount } }')).toEqual({
    users: { totalCount: 0 },
  });
  expect(await captureError(teacher.unenroll("diary"))).toMatch(/^NOT_FOUND/);
  expect(
    await captureError(teacher.ingest({ sessionId: "diary", userId: "ada", courseId: "private", batch: 1, events })),
  ).toBe("FORBIDDEN: This key is confined to another course.");

  await fixture.admin.ingest({ sessionId: "no-course", userId: "ada", events });
  expect(await captureError(teacher.ingest({ sessionId: "no-course", userId: "ada", batch: 1, events }))).toMatch(
    /^CONFLICT/,
  );
});

test("a key confined to a session can access only that session", async () => {
  const student = await fixture.admin.withKey({ scopes: ["INGEST", "VERIFY"], userId: "ben", sessionId: "ben-1" });
  expect(await student.query(LIST_ALL_QUERY)).toEqual({
    users: { nodes: [{ id: "ben", courses: { nodes: [{ id: "history" }] }, sessions: { totalCount: 1 } }] },
    courses: { nodes: [{ id: "history", users: { totalCount: 1 }, sessions: { totalCount: 1 } }] },
    sessions: { nodes: [{ id: "ben-1" }] },
  });
  expect(await captureError(student.ingest({ sessionId: "ben-2", userId: "ben", events }))).toMatch(/another session/);
  expect(await captureError(student.ingest({ sessionId: "ben-1", userId: "ada", events }))).toMatch(/another user/);
});

test("rejects a confined key whose scopes would bypass the confinement", async () => {
  expect(await captureError(fixture.admin.withKey({ scopes: ["ADMIN"], courseId: "history" }))).toMatch(
    /ADMIN key can't be confined/,
  );
  expect(await captureError(fixture.admin.withKey({ scopes: ["IDENTIFY"], userId: "ada" }))).toMatch(
    /IDENTIFY key can't be confined/,
  );
});

test("institutions that use the same external IDs share no data", async () => {
  const otherAdmin = new Client(
    fixture.server.url,
    (await fixture.installation.runJson(["create-institution", "other"])).secret,
  );
  expect(await otherAdmin.getSession("ada-1", "id")).toBeNull();
  await otherAdmin.ingest({ sessionId: "ada-1", userId: "ada", courseId: "history", events });
  await otherAdmin.ingest({ sessionId: "no-course", userId: "ada", events });
  expect(await otherAdmin.query(LIST_ALL_QUERY)).toEqual({
    users: { nodes: [{ id: "ada", courses: { nodes: [{ id: "history" }] }, sessions: { totalCount: 2 } }] },
    courses: { nodes: [{ id: "history", users: { totalCount: 1 }, sessions: { totalCount: 1 } }] },
    sessions: { nodes: [{ id: "no-course" }, { id: "ada-1" }] },
  });
  expect(
    await otherAdmin.query(
      '{ authorship(sessionId: "no-course") { candidateCount } user(id: "ada") { trie { path } } apiKeys { name } }',
    ),
  ).toEqual({
    authorship: { candidateCount: 0 },
    user: { trie: [] },
    apiKeys: [{ name: "admin" }],
  });
  const { viewer } = await fixture.admin.query("{ viewer { id } }");
  expect(await captureError(otherAdmin.query("mutation ($id: ID!) { revokeApiKey(id: $id) { id } }", viewer))).toMatch(
    /^NOT_FOUND/,
  );
  await otherAdmin.query('mutation { eraseUser(userId: "ada") { sessionsErased } }');
  expect(await fixture.admin.getUser("ada", "hasProfile")).toEqual({ hasProfile: true });
});
