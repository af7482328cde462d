import { useServer } from "../../support/installation.js";
import { enrollClass } from "../../support/simulated-class.js";

const fixture = useServer();

beforeAll(() => enrollClass(fixture.admin));

test("the audit log records the actor and action once per request, and is append-only", async () => {
  const teacher = await fixture.admin.withKey({
    name: "teacher",
    scopes: ["VERIFY", "IDENTIFY", "READ_TEXT", "REVIEW", "ADMIN"],
  });
  await teacher.getSession("eli-1", "eventCount");
  await teacher.getSession("eli-1", "words { text } composition { text }");
  await teacher.query('{ verification(sessionId: "eli-1") { verdict } }');
  await teacher.query('{ authorship(sessionId: "eli-1") { candidateCount } }');
  await teacher.query('mutation { reviewSession(input: { sessionId: "eli-1", decision: NO_CONCERN }) { id } }');
  await teacher.query('mutation { eraseSession(sessionId: "eli-1") { sessionsErased } }');

  const query =
    "query ($keyId: ID) { auditLog(filter: { actorId: $keyId }) { nodes { action actorName userId sessionId courseId } } }";
  const subject = { actorName: "teacher", userId: "eli", sessionId: "eli-1", courseId: "history" };
  expect((await fixture.admin.query(query, { keyId: teacher.keyId })).auditLog.nodes).toEqual(
    ["ERASED", "DECIDED", "IDENTIFIED", "VIEWED_RESULT", "VIEWED_TEXT"].map((action) => ({ action, ...subject })),
  );
  for (const sql of ['DELETE FROM "AuditEntry"', `UPDATE "AuditEntry" SET "actorName" = ''`, 'TRUNCATE "AuditEntry"']) {
    await expect(fixture.installation.runSql(sql)).rejects.toThrow("The audit log is append-only");
  }
});
