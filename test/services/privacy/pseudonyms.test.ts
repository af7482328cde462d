import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { captureError } from "../../support/client.js";
import { waitForScrub } from "../../support/data-directory.js";
import { runErasure } from "../../support/erasure.js";
import { markSubmission, querySubmissions, submitWork } from "../../support/lti-coursework.js";
import { launchAsInstructor, usePlatform } from "../../support/lti-launch.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";

const fixture = usePlatform();
const PSEUDONYM = expect.stringMatching(/^pseudonym:[0-9a-f]{32}$/);

const eraseUser = (userId) => runErasure(fixture.admin, `eraseUser(userId: "${userId}")`);
const recordConsent = (userId, given) =>
  fixture.admin.query(`mutation { recordConsent(input: { userId: "${userId}", given: ${given} }) { state } }`);
const getConsentState = async (userId) =>
  (await fixture.admin.query(`{ consent(userId: "${userId}") { state } }`)).consent.state;
const listAuditEntries = async (first) =>
  (await fixture.admin.query(`{ auditLog(first: ${first}) { nodes { at action actorName userId sessionId } } }`))
    .auditLog.nodes;

async function readBackup(name) {
  const file = join(fixture.installation.directory, name);
  await fixture.installation.runJson(["backup", file]);
  return gunzipSync(readFileSync(file)).toString();
}

test("the audit log keeps an erased user's entries under one pseudonym, and accepts no other change", async () => {
  await fixture.admin.ingest({ sessionId: "zora-1", userId: "zora", events: simulateUniformTyping("abc") });
  await fixture.admin.getSession("zora-1", "words { text }");
  await recordConsent("zora", false);
  const before = await listAuditEntries(2);
  await eraseUser("zora");
  const [userErasure, sessionErasure, ...after] = await listAuditEntries(4);
  const { userId, sessionId } = sessionErasure;
  expect([userId, sessionId]).toEqual([PSEUDONYM, PSEUDONYM]);
  expect(userErasure).toMatchObject({ action: "ERASED", userId, sessionId: null });
  expect(after).toEqual([
    { ...before[0], userId },
    { ...before[1], userId, sessionId },
  ]);
  for (const change of [`"userId" = 'zora'`, `"userId" = NULL`, `"sessionId" = "userId"`, "at = now()"]) {
    await expect(
      fixture.installation.runSql(`UPDATE "AuditEntry" SET ${change} WHERE "userId" = $1`, [userId]),
    ).rejects.toThrow("The audit log is append-only");
  }
});

test("a user who only consented can be erased, and only a withdrawal outlives that", async () => {
  await recordConsent("agreed", true);
  await recordConsent("refused", false);
  expect([await eraseUser("agreed"), await eraseUser("refused")]).toEqual([0, 0]);
  expect([await getConsentState("agreed"), await getConsentState("refused")]).toEqual(["NONE", "WITHDRAWN"]);
  expect(await captureError(eraseUser("agreed"))).toBe('NOT_FOUND: There is no user "agreed".');

  await recordConsent("refused", true);
  await fixture.admin.ingest({ sessionId: "returned", userId: "refused", events: [] });
  await eraseUser("refused");
  expect(await getConsentState("refused")).toBe("NONE");
});

test("erasing the ID of a key doesn't hide what that key did", async () => {
  const key = await fixture.admin.withKey({ name: "registrar", scopes: ["ADMIN"] });
  await key.query('mutation { recordConsent(input: { userId: "somebody", given: true }) { state } }');
  expect(await captureError(eraseUser(key.keyId))).toMatch(/^NOT_FOUND/);
  expect(await listAuditEntries(1)).toMatchObject([{ actorName: "registrar" }]);
});

test("an audit entry that is written after an erasure has the pseudonym, until the person returns", async () => {
  const { platform, admin } = fixture;
  await submitWork(platform, { user: "wim", course: "late" });
  const teacher = await launchAsInstructor(platform, { user: "vera", course: "late" });
  const userId = platform.getUserId("wim");
  const auditReading = async () => {
    await querySubmissions(platform, teacher, "late", "text");
    return (await listAuditEntries(1))[0];
  };
  await eraseUser(userId);
  expect(await auditReading()).toMatchObject({ action: "VIEWED_TEXT", actorName: "Vera Example", userId: PSEUDONYM });
  await admin.ingest({ sessionId: "returned-again", userId, events: [] });
  expect(await auditReading()).toMatchObject({ action: "VIEWED_TEXT", userId });
});

test("after their erasure, a backup has neither the ID nor the name of a platform's student or teacher", async () => {
  const { platform, admin } = fixture;
  const sessionId = await submitWork(platform, { user: "yusra", course: "erased" });
  const teacher = await launchAsInstructor(platform, { user: "xaver", course: "erased" });
  const [studentId, teacherId] = [platform.getUserId("yusra"), platform.getUserId("xaver")];
  const courseId = platform.getCourseId("erased");
  const events = simulateUniformTyping("some words ".repeat(20));
  await admin.ingest({ sessionId: "classmate-1", userId: "classmate", courseId, events });
  await teacher.enroll("classmate-1");
  await teacher.query('mutation { reviewSession(input: { sessionId: "classmate-1", decision: NO_CONCERN }) { id } }');
  await recordConsent(studentId, false);
  await markSubmission(teacher, sessionId, 80);
  const listNames = (backup) => ["yusra", "Yusra", "xaver", "Xaver"].filter((name) => backup.includes(name));
  expect(listNames(await readBackup("before.gz"))).toHaveLength(4);

  await eraseUser(studentId);
  expect(await querySubmissions(platform, teacher, "erased", "text")).toEqual([{ text: "My essay." }]);
  await eraseUser(teacherId);
  for (const userId of [studentId, teacherId]) await admin.query(`mutation { eraseCoursework(userId: "${userId}") }`);
  expect(listNames(await readBackup("after.gz"))).toEqual([]);
});

test("after an erasure, the planner's statistics no longer have the user's ID", async () => {
  const countSamples = async () =>
    (await fixture.installation.runSql("SELECT FROM pg_stats s WHERE s::text LIKE '%sampled-user%'")).length;
  for (const userId of ["sampled-user", "first-other-user", "second-other-user"]) {
    await fixture.admin.ingest({ sessionId: `${userId}-1`, userId, events: [] });
  }
  await fixture.installation.runSql("ANALYZE");
  expect(await countSamples()).toBeGreaterThan(0);
  await eraseUser("sampled-user");
  await waitForScrub(fixture.installation);
  expect(await countSamples()).toBe(0);
});
