import { RESULT_VERSION } from "../../../src/engine/decision/parameters.js";
import { runErasure } from "../../support/erasure.js";
import { executeSqlOffline } from "../../support/format-fixtures.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntilSettled } from "../../support/wait.js";

const fixture = useServer();

async function handIn(essay) {
  await fixture.admin.close(essay.sessionId, await ingestEssay(fixture.admin, essay));
}

beforeAll(() => enrollClass(fixture.admin));

test("after an engine upgrade, a restart recomputes every result: flagged work first, then the newest", async () => {
  await handIn({ sessionId: "flagged", userId: "ada", typist: 77, day: 3 });
  await handIn({ sessionId: "older", userId: "ben", day: 3 });
  await handIn({ sessionId: "newer", userId: "cleo", day: 3 });
  await waitUntilSettled(fixture.admin);
  // Until the restart, the failures keep this server from recomputing.
  await fixture.installation.runSql(`
    INSERT INTO "SessionFailure" SELECT id, 'ANALYSIS', false, '', 1, now(), now() + interval '1 day' FROM "Session";
    UPDATE "Result" SET "engineVersion" = 'old', "analyzedAt" = '2000-01-01' FROM "Session" s
    WHERE s.id = "sessionId" AND s."externalId" IN ('flagged', 'older', 'newer')`);
  await fixture.server.stop();
  await executeSqlOffline(fixture.installation, 'DELETE FROM public."SessionFailure"');
  fixture.server = await fixture.installation.serve();
  fixture.admin = fixture.server.admin;

  await waitUntilSettled(fixture.admin);
  expect(
    await fixture.installation.runSql(`
      SELECT "externalId" AS id, "engineVersion" FROM "Result" JOIN "Session" ON id = "sessionId"
      WHERE "externalId" IN ('flagged', 'older', 'newer') ORDER BY "analyzedAt"`),
  ).toEqual(["flagged", "newer", "older"].map((id) => ({ id, engineVersion: RESULT_VERSION })));
});

test("replacing a wrong enrollment turns round the findings of all of a user's 24 sessions", async () => {
  const [student, ghostwriter] = [30, 31];
  const essay = { userId: "gus", courseId: "many" };
  const enrollEssays = async (typist) => {
    for (const day of [1, 2]) {
      await ingestEssay(fixture.admin, { ...essay, sessionId: `enrolled-${typist}-${day}`, typist, day });
      await fixture.admin.enroll(`enrolled-${typist}-${day}`);
    }
  };
  const getFlags = async () => {
    await waitUntilSettled(fixture.admin);
    return Promise.all(
      ["own", "ghostwritten"].map(async (id) => (await fixture.admin.getSession(id, "needsALook")).needsALook),
    );
  };
  await handIn({ ...essay, sessionId: "own", typist: student, day: 3 });
  await handIn({ ...essay, sessionId: "ghostwritten", typist: ghostwriter, day: 3 });
  for (let day = 4; day < 26; day++) {
    await handIn({ ...essay, sessionId: `note-${day}`, typist: student, day, characters: 20 });
  }
  await enrollEssays(ghostwriter);
  expect(await getFlags()).toEqual([true, false]);

  for (const day of [1, 2]) await fixture.admin.unenroll(`enrolled-${ghostwriter}-${day}`);
  await enrollEssays(student);
  expect(await getFlags()).toEqual([false, true]);
  await runErasure(fixture.admin, 'eraseUser(userId: "gus")');
});

test("a classmate who is unenrolled and then erased leaves no influence on a result", async () => {
  const getScore = async () => (await waitForCurrentResult(fixture.admin, "notes", "score")).score;
  await handIn({ sessionId: "notes", userId: "dev", day: 3, characters: 200 });
  const scoreWithout = await getScore();
  await ingestEssay(fixture.admin, { sessionId: "twin-1", userId: "twin", typist: "dev", day: 4 });
  await fixture.admin.enroll("twin-1");
  expect(await getScore()).not.toBe(scoreWithout);
  await fixture.admin.unenroll("twin-1");
  await runErasure(fixture.admin, 'eraseUser(userId: "twin")');
  expect(await getScore()).toBe(scoreWithout);
});
