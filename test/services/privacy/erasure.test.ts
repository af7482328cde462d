import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const RESULT_FIELDS = "verdict score passages { from to }";
const takeSnapshot = async () => ({
  stored: await waitForCurrentResult(fixture.admin, "essay", RESULT_FIELDS),
  ...(await fixture.admin
    .query(`{ authorship(sessionId: "essay") { verification { ${RESULT_FIELDS} } candidates { user { id } score gd { mean } } }
    course(id: "history") { users { totalCount } } }`)),
  rows: await fixture.installation.runSql(
    'SELECT (SELECT count(*) FROM "Batch") AS batches, (SELECT count(*) FROM "TrieNode") AS nodes',
  ),
});

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 3, characters: 200 });
  await fixture.admin.close("essay");
});

test.each([
  ["a new user's session", { userId: "twin" }, 'eraseSession(sessionId: "extra")'],
  ["the user's own session", { userId: "ada" }, 'eraseSession(sessionId: "extra")'],
  ["a classmate's other course", { userId: "ben", courseId: "art" }, 'eraseCourse(courseId: "art")'],
])("after erasing %s, results equal those from before it was ingested", async (_, owner, mutation) => {
  const before = await takeSnapshot();
  await ingestEssay(fixture.admin, { sessionId: "extra", typist: "ada", day: 4, ...owner });
  await fixture.admin.enroll("extra");
  await fixture.admin.unenroll("ada-1");
  await fixture.admin.enroll("ada-1");
  expect(await takeSnapshot()).not.toEqual(before);
  expect(await fixture.admin.query(`mutation { erased: ${mutation} { sessionsErased } }`)).toEqual({
    erased: { sessionsErased: 1 },
  });
  expect(await takeSnapshot()).toEqual(before);
});

test("erasing a user deletes their jobs", async () => {
  await fixture.admin.ingest({ sessionId: "with-job", userId: "fay", events: [] });
  await fixture.admin.close("with-job");
  const [{ id }] = await fixture.installation.runSql(`SELECT id FROM "User" WHERE "externalId" = 'fay'`);
  const listJobs = () =>
    fixture.installation.runSql("SELECT FROM pgboss.job WHERE (data ->> 'userId')::int = $1", [id]);
  expect(await listJobs()).not.toEqual([]);
  await fixture.admin.query('mutation { eraseUser(userId: "fay") { sessionsErased } }');
  expect(await listJobs()).toEqual([]);
});

test("classmates who are in each other's cohorts can be erased concurrently", async () => {
  const users = Array.from({ length: 6 }, (_, index) => `pair-${index}`);
  for (const day of [1, 2]) {
    for (const [index, userId] of users.entries()) {
      await ingestEssay(fixture.admin, {
        sessionId: `${userId}-${day}`,
        userId,
        courseId: "pairs",
        typist: 40 + index,
        day,
        characters: 200,
      });
      await fixture.admin.enroll(`${userId}-${day}`);
    }
  }
  for (const userId of users) await waitForCurrentResult(fixture.admin, `${userId}-2`);
  const eraseUser = (userId) =>
    fixture.admin.query("mutation ($userId: ID!) { eraseUser(userId: $userId) { sessionsErased } }", { userId });
  expect(await Promise.all(users.map(eraseUser))).toEqual(users.map(() => ({ eraseUser: { sessionsErased: 2 } })));
});
