import { appendFileSync, copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { captureError, Client } from "../../support/client.js";
import { searchDataDirectory } from "../../support/data-directory.js";
import { runErasure } from "../../support/erasure.js";
import { getFixturePath, manifest, restoreBackup, serveFixture } from "../../support/format-fixtures.js";
import { Installation, POSTGRES_URL } from "../../support/installation.js";
import { createAssignment } from "../../support/linked-coursework.js";
import { submitWork } from "../../support/lti-coursework.js";
import { usePlatform } from "../../support/lti-launch.js";
import { ingestEssay } from "../../support/simulated-class.js";
import { addStaffMember } from "../../support/staff.js";
import { waitUntil } from "../../support/wait.js";

const source = usePlatform();
const getPath = (name) => join(source.installation.directory, name);
const getJournalPath = ({ dataDirectory }) => join(dataDirectory, "journal.jsonl");
const getConsentState = async (client, userId) =>
  (await client.query(`{ consent(userId: "${userId}") { state } }`)).consent.state;
const recordConsent = (client, userId, given) =>
  client.query(
    `mutation { recordConsent(input: { userId: "${userId}", given: ${given}, noticeVersion: 1 }) { state } }`,
  );
const queryViewer = (url, { key }) => new Client(url, key).query("{ viewer { id } }");

const keys = {};
let target;

beforeAll(async () => {
  const { admin, installation, platform } = source;
  const sessions = { kept: "history", single: "history", "erased-user-essay": "history", "in-course": "art" };
  for (const [sessionId, courseId] of Object.entries(sessions)) {
    const userId = sessionId === "erased-user-essay" ? "erased-user" : "ada";
    await ingestEssay(admin, { sessionId, userId, courseId, typist: 1, day: 1, characters: 200 });
    await admin.enroll(sessionId);
  }
  await admin.query("mutation { updateInstitution(input: { storagePolicy: NO_TEXT }) { name } }");
  await ingestEssay(admin, { sessionId: "no-text", userId: "ada", day: 2, characters: 200 });
  await submitWork(platform, { user: "jo", course: "letters" });
  const assignmentId = await createAssignment(admin, { courseId: "history" });
  const staffId = await addStaffMember(admin, "left", { kind: "ADMIN" });
  await admin.query('mutation { publishNotice(input: { text: "Notice", lawfulBasis: CONSENT }) { version } }');
  for (const userId of ["ada", "withdrawn", "only-consented"]) await recordConsent(admin, userId, true);
  for (const name of ["kept", "revoked"]) keys[name] = await admin.withKey({ scopes: ["VERIFY"] });
  keys.course = await admin.withKey({ scopes: ["INGEST"], courseId: "history" });
  // This ID is erased and used again before the backup, so a restore must keep it.
  await admin.ingest({ sessionId: "reused", userId: "ada", events: [] });
  await runErasure(admin, 'eraseSession(sessionId: "reused")');
  await admin.ingest({ sessionId: "reused", userId: "ada", events: [] });
  await installation.runJson(["backup", getPath("backup.gz")]);

  await admin.close("no-text");
  await waitUntil(async () => (await admin.getSession("no-text", "textDeletedAt")).textDeletedAt);
  await runErasure(admin, 'eraseSession(sessionId: "single")');
  await runErasure(admin, 'eraseCourse(courseId: "art")');
  for (const userId of ["erased-user", "only-consented"]) await runErasure(admin, `eraseUser(userId: "${userId}")`);
  await admin.query(`mutation { eraseCoursework(userId: "${platform.getUserId("jo")}") }`);
  await admin.query(`mutation { revokeApiKey(id: "${keys.revoked.keyId}") { id } }`);
  await runErasure(admin, `deleteAssignment(id: "${assignmentId}")`);
  await admin.query(`mutation { removeStaffMember(id: "${staffId}") { id } }`);
  await recordConsent(keys.course, "in-one-course", false);
  await recordConsent(admin, "withdrawn", false);
  await source.server.stop("SIGKILL");
});
beforeEach(async () => (target = await Installation.create("empty")));
afterEach(() => target.remove());

test("a restore repeats the erasures, revocations and withdrawals that came after the backup", async () => {
  const { journal } = await target.runJson(["restore", getPath("backup.gz")]);
  expect(journal).toMatchObject({ status: "APPLIED", files: [getJournalPath(source.installation)] });
  if (!POSTGRES_URL) expect(Object.keys(searchDataDirectory(target, ["erased-user", "history"]))).toEqual(["history"]);

  const { admin, url } = await target.serve();
  const { sessions, course, exportUser } = await admin.query(`{ sessions(filter: { userId: "ada" }) { nodes { id } }
    course(id: "art") { id } exportUser(userId: "${source.platform.getUserId("jo")}") }`);
  expect(sessions.nodes.map(({ id }) => id).sort()).toEqual(["kept", "no-text", "reused"]);
  expect([course, await admin.getUser("erased-user", "id"), exportUser.coursework]).toEqual([null, null, []]);
  expect(await admin.query('{ course(id: "history") { assignments { id } } staff { roles { id } } }')).toEqual({
    course: { assignments: [] },
    staff: [{ roles: [] }],
  });
  await queryViewer(url, keys.kept);
  expect(await captureError(queryViewer(url, keys.revoked))).toBe("UNAUTHENTICATED: This key was revoked.");
  const states = [];
  for (const userId of ["ada", "withdrawn", "only-consented"]) {
    states.push(await getConsentState(admin, userId));
  }
  expect(states).toEqual(["GIVEN", "WITHDRAWN", "NONE"]);
  expect(await getConsentState(admin, "in-one-course")).toBe("NONE");
  expect(await getConsentState(new Client(url, keys.course.key), "in-one-course")).toBe("WITHDRAWN");
  await waitUntil(async () => (await admin.getSession("no-text", "textDeletedAt")).textDeletedAt);

  const readLines = (installation) => readFileSync(getJournalPath(installation), "utf8").split("\n");
  expect(readLines(target)).toEqual(expect.arrayContaining(readLines(source.installation)));
});

test("without a usable journal a restore is refused, and if forced it ends every key and consent", async () => {
  const journalPath = getJournalPath(source.installation);
  const runRestore = (...args) => target.run(["restore", getPath("backup.gz"), ...args]);
  writeFileSync(getPath("damaged"), `{\n${readFileSync(journalPath)}`);
  writeFileSync(
    getPath("foreign"),
    readFileSync(journalPath, "utf8").replace(/pseudonym:\w+/g, `pseudonym:${"0".repeat(32)}`),
  );
  expect((await runRestore("--journal", getPath("damaged"))).stderr).toContain("is damaged at line 1");
  expect((await runRestore("--journal", getPath("foreign"))).stderr).toContain("belongs to another installation");

  renameSync(journalPath, getPath("moved"));
  try {
    expect(await runRestore()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${journalPath} doesn't exist`),
    });
    expect(await runRestore("--allow-missing-journal")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Whatever was erased since the backup is back"),
    });
  } finally {
    renameSync(getPath("moved"), journalPath);
  }
  const { admin, url } = await target.serve();
  expect(await captureError(queryViewer(url, keys.kept))).toBe("UNAUTHENTICATED: This key was revoked.");
  expect(await getConsentState(admin, "withdrawn")).toBe("NONE");
});

test("the journal of an upgraded installation applies to its format 1 backup, after a crash cut its last line", async () => {
  const upgraded = await Installation.create("empty");
  try {
    await restoreBackup(upgraded);
    await runErasure((await serveFixture(upgraded)).clients.admin, 'eraseUser(userId: "ben")');
    copyFileSync(getJournalPath(upgraded), getPath("upgraded"));
  } finally {
    await upgraded.remove();
  }
  appendFileSync(getPath("upgraded"), '{"kind":"SESS');
  await target.runJson(["restore", getFixturePath("backup.gz"), "--journal", getPath("upgraded")]);
  const admin = new Client((await serveFixture(target)).url, manifest.keys.admin);
  expect([await admin.getUser("ada", "id"), await admin.getUser("ben", "id")]).toEqual([{ id: "ada" }, null]);
});
