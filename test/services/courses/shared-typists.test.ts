import { INPUT_PATHS } from "../../../src/engine/simulation/input-paths.js";
import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay, simulateSharedTyping } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
beforeAll(() => enrollClass(fixture.admin));

const COMPARISON_QUERY = `query ($courseId: ID!) { typistComparison(courseId: $courseId) {
  groups { author { id } ranges { session { id } from to wholeSession enrolled } }
  comparedCount uncompared { reason count sessions { id } } } }`;

const compareTypists = async (courseId, client = fixture.admin) =>
  (await client.query(COMPARISON_QUERY, { courseId })).typistComparison;
const listGroupedIds = ({ groups }) => groups.map(({ ranges }) => ranges.map(({ session }) => session.id));

async function closeSession(sessionId, finalText) {
  await fixture.admin.close(sessionId, finalText);
  await waitForCurrentResult(fixture.admin, sessionId);
}

async function submitEssay(essay) {
  await closeSession(essay.sessionId, await ingestEssay(fixture.admin, { characters: 1_500, ...essay }));
}

/** Each typist submits one essay as a new user, whose ID is also the session's: `${courseId}-0`, and so on. */
async function submitCourse(courseId, typists) {
  for (const [index, typist] of typists.entries()) {
    const id = `${courseId}-${index}`;
    await submitEssay({ sessionId: id, userId: id, courseId, typist, day: 3 + index });
  }
}

test("an outsider behind several mismatches is an unknown typist, and a classmate is an author", async () => {
  const usersAndTypists = [
    ["ada", 77],
    ["ben", 77],
    ["eli", 77],
    ["dev", 55],
    ["cleo", "ada"],
    ["dev", "ada"],
  ];
  for (const [index, [userId, typist]] of usersAndTypists.entries()) {
    await submitEssay({ sessionId: `${userId}-by-${typist}`, userId, typist, day: 10 + index });
  }
  expect(await fixture.admin.query('{ unknownTypists(courseId: "history") { sessions { id } } }')).toEqual({
    unknownTypists: [{ sessions: [{ id: "eli-by-77" }, { id: "ben-by-77" }, { id: "ada-by-77" }] }],
  });
  const { groups } = await compareTypists("history");
  expect(listGroupedIds({ groups: groups.filter(({ author }) => author?.id === "ada") })).toEqual([
    ["dev-by-ada", "cleo-by-ada", "ada-2", "ada-1"],
  ]);
});

test("finds an outsider whether or not their work is enrolled, until it is erased", async () => {
  await submitCourse("law", [78, 31, 78, 32, 78]);
  expect(listGroupedIds(await compareTypists("law"))).toEqual([["law-4", "law-2", "law-0"]]);

  const range = { from: 0, wholeSession: true };
  await fixture.admin.query('mutation { enrollSession(sessionId: "law-0", supervised: false) { id } }');
  expect((await compareTypists("law")).groups).toMatchObject([{ author: null }]);
  for (const sessionId of ["law-0", "law-2", "law-4"]) await fixture.admin.enroll(sessionId);
  expect(await compareTypists("law")).toMatchObject({
    groups: [{ author: null, ranges: Array(3).fill({ ...range, enrolled: true }) }],
    comparedCount: 5,
    uncompared: [],
  });

  await fixture.admin.query('mutation { eraseUser(userId: "law-2") { sessionsErased } }');
  expect(listGroupedIds(await compareTypists("law"))).toEqual([["law-4", "law-0"]]);
});

test("finds one typist behind passages, in the course that the key is confined to", async () => {
  for (const [index, userId] of ["ben", "cleo"].entries()) {
    const events = simulateSharedTyping([userId, 79, userId], 20 + 5 * index, 800);
    await fixture.admin.ingest({ sessionId: `art-${userId}`, userId, courseId: "art", events });
    await closeSession(`art-${userId}`);
  }
  await submitCourse("music", [79]);
  const client = await fixture.admin.withKey({ scopes: ["IDENTIFY"], courseId: "art" });
  const comparison = await compareTypists("art", client);
  expect(listGroupedIds(comparison)).toEqual([["art-cleo", "art-ben"]]);
  for (const { from, to, wholeSession } of comparison.groups[0].ranges) {
    expect({ from: Math.round(from / 900), to: Math.round(to / 900), wholeSession }).toEqual({
      from: 1,
      to: 2,
      wholeSession: false,
    });
  }
  expect(await captureError(compareTypists("music", client))).toBe('NOT_FOUND: There is no course "music".');
});

test("says which sessions it could not compare, and why", async () => {
  const courseId = "maths";
  await submitCourse(courseId, [33]);
  await submitEssay({ sessionId: "short", userId: "kim", courseId, typist: 34, day: 3, characters: 60 });
  await ingestEssay(fixture.admin, { sessionId: "draft", userId: "kim", courseId, typist: 34, day: 4 });
  const { text, content } = simulateEssay(34, 5);
  await fixture.admin.ingest({
    sessionId: "phone",
    userId: "kim",
    courseId,
    ...INPUT_PATHS.shortHolds.transform(content),
  });
  await closeSession("phone", text);
  await submitEssay({ sessionId: "deleted", userId: "kim", courseId, typist: 34, day: 6 });
  await fixture.installation.runSql(`UPDATE "Session" SET "textDeletedAt" = now() WHERE "externalId" = 'deleted'`);
  expect(await compareTypists(courseId)).toEqual({
    groups: [],
    comparedCount: 1,
    uncompared: [
      { reason: "TOO_LITTLE_TYPING", count: 1, sessions: [{ id: "short" }] },
      { reason: "UNCHECKABLE", count: 1, sessions: [{ id: "phone" }] },
      { reason: "TEXT_DELETED", count: 1, sessions: [{ id: "deleted" }] },
    ],
  });
});

test("one user's many sessions don't displace the others' beyond the limit", async () => {
  await submitCourse("drama", [80, 80]);
  await fixture.installation.runSql(`
    INSERT INTO "Session" ("institutionId", "externalId", "userId", "courseId", "closedAt")
    SELECT "institutionId", 'empty-' || number, "userId", "courseId", now()
    FROM "Session", generate_series(1, 200) number WHERE "externalId" = 'drama-1'`);
  await fixture.admin.enroll("drama-1");
  const comparison = await compareTypists("drama");
  expect(listGroupedIds(comparison)).toEqual([["drama-1", "drama-0"]]);
  expect(comparison.uncompared.map(({ reason, count, sessions }) => [reason, count, sessions.length])).toEqual([
    ["TOO_LITTLE_TYPING", 198, 50],
    ["OVER_LIMIT", 2, 2],
  ]);
});
