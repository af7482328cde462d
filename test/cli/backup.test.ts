import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { Client } from "../support/client.js";
import { Installation } from "../support/installation.js";
import { enrollClass, ingestEssay } from "../support/simulated-class.js";
import { waitForCurrentResult } from "../support/wait.js";

// The source is always embedded. The target is PostgreSQL when the tests run on that.
const source = new Installation();
const file = join(source.directory, "backup.gz");
let target;

beforeAll(async () => (target = await Installation.create("empty")));
afterAll(() => Promise.all([source.remove(), target.remove()]));

const STATE_QUERY = `{
  unenrolled: session(id: "first") { trust { level } }
  authorship(sessionId: "essay") { candidates { user { id } score gd { mean } } }
  session(id: "essay") { createdAt finalText trust { level } events { time key } result { analyzedAt verification { score } } } }`;

test("a backup, taken while serving, restores atomically and only into an empty database", async () => {
  const { admin } = await source.serve();
  await enrollClass(admin);
  await ingestEssay(admin, { sessionId: "first", userId: "gus", typist: 8, day: 1, characters: 50 });
  await admin.close("essay", `${await ingestEssay(admin, { sessionId: "essay", userId: "ada", day: 3 })}\0\u2028`);
  await waitForCurrentResult(admin, "essay");
  const { createRecorderToken } = await admin.query(
    'mutation { createRecorderToken(input: { sessionId: "new", userId: "fay", courseId: "history" }) { token } }',
  );
  const before = await admin.query(STATE_QUERY);
  await source.runJson(["backup", file]);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect((await source.run(["backup", file])).stderr).toContain("exists already");

  const backupBytes = readFileSync(file);
  const corruptBackups = {
    "is truncated": gzipSync(gunzipSync(backupBytes).toString().replace('{"end":true}\n', "")),
    "is damaged": backupBytes.subarray(0, -200),
  };
  for (const [message, bytes] of Object.entries(corruptBackups)) {
    writeFileSync(`${file}.bad`, bytes);
    expect((await target.run(["restore", `${file}.bad`])).stderr).toContain(message);
  }
  await target.runJson(["restore", file]);
  expect((await target.run(["restore", file])).stderr).toContain("This database is not empty.");

  const restored = await target.serve();
  expect(await restored.admin.query(STATE_QUERY)).toEqual(before);
  await ingestEssay(new Client(restored.url, createRecorderToken.token), {
    sessionId: "new",
    userId: "fay",
    typist: 9,
    day: 1,
  });
  await restored.admin.enroll("new");
  expect(await restored.admin.getUser("fay", "hasProfile")).toEqual({ hasProfile: true });
});
