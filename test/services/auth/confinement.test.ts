// What a key confined to a course may do for its own students. confinement-schema.test.ts tests what it may not do.
import { Client, captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { ingestEssay, simulateEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { UNTYPED_TEXT } from "../../support/submissions.js";
import { syncRoster } from "../../support/two-courses.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const events = simulateUniformTyping("hi");

const createCourseKey = (courseId) =>
  fixture.admin.withKey({ scopes: ["INGEST", "ENROLL", "VERIFY", "IDENTIFY", "READ_TEXT"], courseId });

async function createRecorder(client, input) {
  const query = "mutation ($input: RecorderTokenInput!) { createRecorderToken(input: $input) { token } }";
  return new Client(client.url, (await client.query(query, { input })).createRecorderToken.token);
}

const recordConsent = async (client, userId, given) =>
  (
    await client.query("mutation ($input: ConsentInput!) { recordConsent(input: $input) { state } }", {
      input: { userId, given },
    })
  ).recordConsent.state;

const getConsent = async (client, userId) =>
  (await client.query(`{ consent(userId: "${userId}") { state } }`)).consent.state;

const waitForFinding = async (client, sessionId) =>
  (await waitForCurrentResult(client, sessionId, "finding { kind }")).finding.kind;

test("records, enrolls and verifies a new student without a roster", async () => {
  const key = await createCourseKey("new");
  expect(await recordConsent(key, "newcomer", true)).toBe("GIVEN");
  for (const day of [1, 2]) {
    const address = { sessionId: `newcomer-${day}`, userId: "newcomer" };
    const { text, content } = simulateEssay("ada", day);
    await (await createRecorder(key, address)).ingest({ ...address, ...content });
    await key.handIn("closeSession", { ...address, finalText: text });
  }
  await key.enroll("newcomer-1");
  expect(await waitForFinding(key, "newcomer-2")).toBe("MATCH");
  expect(await key.getSession("newcomer-2", "guest user { hasProfile }")).toEqual({
    guest: false,
    user: { hasProfile: true },
  });
});

test("records a student of another course as a guest, until the roster lists them", async () => {
  const { admin } = fixture;
  await syncRoster(admin, "first", [{ userId: "ben", name: "Ben Example" }]);
  await ingestEssay(admin, { sessionId: "ben-first", userId: "ben", courseId: "first", day: 1 });
  await admin.enroll("ben-first");
  await syncRoster(admin, "second", []);
  const key = await createCourseKey("second");
  await key.query('mutation { setAutoEnroll(courseId: "second", enabled: true) { id } }');

  const address = { sessionId: "ben-second", userId: "ben" };
  const { text, content } = simulateEssay("ben", 2);
  const recorder = await createRecorder(key, address);
  await recorder.ingest({ ...address, ...content });
  expect(await recorder.getSession("ben-second", "user { name }")).toEqual({ user: { name: null } });
  await key.handIn("closeSession", { ...address, finalText: text });
  const fields = "guest enrollment { supervised } trust { alarm } user { id name }";
  expect(await waitForFinding(key, "ben-second")).toBe("NOT_ENROLLED");
  expect(await key.getSession("ben-second", fields)).toEqual({
    guest: true,
    enrollment: null,
    trust: null,
    user: { id: "ben", name: null },
  });
  expect(await key.query('{ user(id: "ben") { id } sessions(filter: { search: "Example" }) { totalCount } }')).toEqual({
    user: null,
    sessions: { totalCount: 0 },
  });
  expect(await captureError(key.enroll("ben-second"))).toBe(
    'FORBIDDEN: The user of session "ben-second" is not a member of this course. Add them with syncRoster first.',
  );

  await syncRoster(admin, "second", [{ userId: "ben" }]);
  expect(await waitForFinding(key, "ben-second")).toBe("MATCH");
  expect(await key.getSession("ben-second", fields)).toMatchObject({
    guest: false,
    trust: { alarm: false },
    user: { name: "Ben Example" },
  });
  await key.enroll("ben-second");
});

test("a recorder token from an unconfined key makes a student of another course a member", async () => {
  await fixture.admin.ingest({ sessionId: "eli-first", userId: "eli", courseId: "first", events });
  const address = { sessionId: "eli-third", userId: "eli", courseId: "third" };
  await (await createRecorder(fixture.admin, address)).ingest({ ...address, events });
  expect(await (await createCourseKey("third")).getUser("eli", "id")).toEqual({ id: "eli" });
});

test("a guest's attempts at a phrase don't count against their limit elsewhere", async () => {
  const ingestAttempt = async (client, sessionId) => {
    const address = { sessionId, userId: "dev" };
    return (await createRecorder(client, address)).ingest({ ...address, phraseId: "greeting", events });
  };
  await ingestAttempt(fixture.admin, "dev-first");
  const key = await createCourseKey("phrases");
  for (let index = 0; index < 20; index++) await ingestAttempt(key, `dev-guest-${index}`);
  expect(await captureError(ingestAttempt(key, "dev-guest-over"))).toMatch(/^TRY_LATER/);
  await ingestAttempt(fixture.admin, "dev-second");
});

test("consent that a course's key records applies only in that course, even after an erasure", async () => {
  const { admin } = fixture;
  const key = await createCourseKey("art");
  for (const courseId of ["art", "music"])
    await admin.ingest({ sessionId: `cleo-${courseId}`, userId: "cleo", courseId, events });
  const ingestNext = (courseId, batch) =>
    admin.ingest({ sessionId: `cleo-${courseId}`, userId: "cleo", batch, events });

  expect(await recordConsent(key, "cleo", false)).toBe("WITHDRAWN");
  expect([await getConsent(key, "cleo"), await getConsent(admin, "cleo")]).toEqual(["WITHDRAWN", "NONE"]);
  expect(await captureError(ingestNext("art", 1))).toMatch(/withdrawn consent/);
  await ingestNext("music", 1);
  for (const courseId of ["art", "music"]) await admin.close(`cleo-${courseId}`, UNTYPED_TEXT);
  expect([await waitForFinding(admin, "cleo-art"), await waitForFinding(admin, "cleo-music")]).toEqual([
    "DECLINED",
    "NOT_TYPED",
  ]);

  await admin.query('mutation { eraseUser(userId: "cleo") { sessionsErased } }');
  expect(await captureError(key.ingest({ sessionId: "cleo-art", userId: "cleo", events }))).toMatch(
    /withdrawn consent/,
  );
  await recordConsent(admin, "cleo", false);
  await recordConsent(key, "cleo", true);
  await key.ingest({ sessionId: "cleo-art", userId: "cleo", events });
  expect(await captureError(ingestNext("music", 0))).toMatch(/withdrawn consent/);
});

test("an institution-wide withdrawal stops a course's recording, but its key and tokens can't read it", async () => {
  await recordConsent(fixture.admin, "refuser", false);
  const key = await createCourseKey("drama");
  const address = { sessionId: "refuser-drama", userId: "refuser" };
  for (const client of [key, await createRecorder(key, address)]) {
    expect(await getConsent(client, "refuser")).toBe("NONE");
    expect(await captureError(client.ingest({ ...address, events }))).toMatch(/^FORBIDDEN: Nothing may be recorded/);
  }
});

test("the context-tree method matches only words that were enrolled in the key's course", async () => {
  const { admin } = fixture;
  const ingestWords = (sessionId, courseId, text) =>
    admin.ingest({ sessionId, userId: "fay", courseId, events: simulateUniformTyping(text) });
  await ingestWords("fay-diary", "diary", "zebra ");
  await ingestWords("fay-enrolled", "biology", "moth ");
  await ingestWords("fay-probe", "biology", "zebra moth ");
  for (const sessionId of ["fay-diary", "fay-enrolled"]) await admin.enroll(sessionId);
  const listMatches = async (client) => {
    const query =
      '{ authorship(sessionId: "fay-probe", method: CONTEXT_TREE) { candidates { wordsFound wordTable { matched } } } }';
    const [{ wordsFound, wordTable }] = (await client.query(query)).authorship.candidates;
    return { wordsFound, words: [...new Set(wordTable.map(({ matched }) => matched))].sort() };
  };
  expect(await listMatches(admin)).toEqual({ wordsFound: 2, words: ["moth", "zebra"] });
  expect(await listMatches(await createCourseKey("biology"))).toEqual({ wordsFound: 1, words: ["moth"] });
});
