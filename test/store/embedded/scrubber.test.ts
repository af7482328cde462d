import { createHash } from "node:crypto";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { ZEROED_PAGES_MARKER } from "../../../src/store/embedded/leftover-files.js";
import { searchDataDirectory, waitForScrub } from "../../support/data-directory.js";
import { runErasure } from "../../support/erasure.js";
import { loadDump, serveFixture } from "../../support/format-fixtures.js";
import { Installation, POSTGRES_URL } from "../../support/installation.js";
import { waitUntil } from "../../support/wait.js";

/** The database stores this text out of line, and can't compress it. */
const INCOMPRESSIBLE_TEXT = Array.from({ length: 200 }, (_, index) =>
  createHash("sha512").update(String(index)).digest("base64"),
).join("");

/** Stores `word` as typed keys, as a pasted text and in a final text, which is returned. */
async function submitWork(client, sessionId, userId, word, suffix = "") {
  const typedText = `The ${word} was here, and then the ${word} was gone. `.repeat(4);
  const { events, edits } = simulateTyping(simulatedTypist(1), typedText, { seed: 1 });
  const paste = { time: events.at(-1).time, inputType: "insertFromPaste", position: typedText.length, removed: 0 };
  await client.ingest({ sessionId, userId, events, edits: [...edits, { ...paste, text: word + suffix }] });
  await client.close(sessionId, typedText + word + suffix);
  return typedText + word + suffix;
}

const updateInstitution = (client, input) =>
  client.query("mutation ($input: InstitutionInput!) { updateInstitution(input: $input) { name } }", { input });

// These tests use only the embedded database, so a PostgreSQL run skips them.
(POSTGRES_URL ? describe.skip : describe)("the embedded data directory", () => {
  let installation;
  beforeEach(async () => (installation = await Installation.create("empty")));
  afterEach(() => installation.remove());

  test("has no erased, expired or no-text work, nor an erased ID, and keeps all other data", async () => {
    const server = await installation.serve();
    const { admin } = server;
    const keptText = await submitWork(admin, "kept", "kept-user", "keptword");
    await submitWork(admin, "erased-user-essay", "erased-user", "erasedword", INCOMPRESSIBLE_TEXT);
    await admin.enroll("erased-user-essay");
    await admin.query('mutation { recordConsent(input: { userId: "erased-user", given: false }) { state } }');
    await submitWork(admin, "single", "kept-user", "singleword");
    await submitWork(admin, "expired", "kept-user", "expiredword");
    await installation.runSql(`UPDATE "Session" SET "createdAt" = '2020-01-01' WHERE "externalId" = 'expired'`);
    // The IDs are long, so that their index has several pages, and the erased ones include a pivot.
    const members = Array.from({ length: 200 }, (_, index) => ({
      userId: `${100 + index}${index >= 50 && index < 100 ? "erased-member" : "kept"}`.padEnd(180, "x"),
    }));
    await admin.query("mutation ($input: RosterInput!) { syncRoster(input: $input) { id } }", {
      input: { courseId: "large", members },
    });
    await installation.runSql("ANALYZE");
    await installation.runSql("CHECKPOINT");

    const erasedStrings = ["erased-user", "erased-member", "erasedword", "singleword", "expiredword"];
    erasedStrings.push(INCOMPRESSIBLE_TEXT.slice(5_000, 5_020));
    const pathsBefore = searchDataDirectory(installation, erasedStrings);
    for (const string of erasedStrings) {
      expect(pathsBefore[string]).toEqual(expect.arrayContaining([/base/, /pg_wal/].map(expect.stringMatching)));
    }
    const [{ path }] = await installation.runSql("SELECT pg_relation_filepath('pg_statistic') AS path");
    expect(pathsBefore["erased-user"]).toContain(join("database", path));

    for (const { userId } of members.slice(50, 100)) await runErasure(admin, `eraseUser(userId: "${userId}")`);
    await runErasure(admin, 'eraseUser(userId: "erased-user")');
    await admin.query('{ exportUser(userId: "erased-user") }');
    await runErasure(admin, 'eraseSession(sessionId: "single")');
    await updateInstitution(admin, { storagePolicy: "NO_TEXT", retentionDays: 30 });
    await submitWork(admin, "no-text", "kept-user", "notextword");
    await waitUntil(async () => (await admin.getSession("no-text", "textDeletedAt")).textDeletedAt);
    await waitUntil(async () => (await admin.getSession("expired", "id")) === null);
    await waitForScrub(installation);
    expect(searchDataDirectory(installation, [...erasedStrings, "notextword"])).toEqual({});

    // A new process reads every page from the disk, and verifies its checksum.
    await server.stop("SIGKILL");
    const restarted = await installation.serve();
    await installation.runSql("VACUUM (DISABLE_PAGE_SKIPPING)");
    expect(await restarted.admin.getSession("kept", "finalText")).toEqual({ finalText: keptText });
    for (const { userId } of members.filter(({ userId }) => userId.includes("kept"))) {
      expect(await restarted.admin.getUser(userId, "id")).toEqual({ id: userId });
    }
  });

  test("is scrubbed after a crash that follows an erasure, which may leave an uncommitted index", async () => {
    const server = await installation.serve();
    await submitWork(server.admin, "essay", "erased-user", "erasedword");
    await installation.runSql("CHECKPOINT");
    const [{ path }] = await installation.runSql(`SELECT pg_relation_filepath('"User"') AS path`);
    const tablePath = join(installation.dataDirectory, "database", path);
    const orphanPath = join(dirname(tablePath), "999999");
    copyFileSync(tablePath, orphanPath);
    await runErasure(server.admin, 'eraseUser(userId: "erased-user")');
    await server.stop("SIGKILL");
    expect(Object.keys(searchDataDirectory(installation, ["erased-user"]))).toEqual(["erased-user"]);

    await installation.serve();
    await waitForScrub(installation);
    expect(searchDataDirectory(installation, ["erased-user", "erasedword"])).toEqual({});
    expect(existsSync(orphanPath)).toBe(false);
  });

  test("of format 1 loses what was erased before the upgrade", async () => {
    // Release 0.1 wrote no marker.
    rmSync(join(installation.dataDirectory, "database", ZEROED_PAGES_MARKER));
    await loadDump(
      installation,
      `INSERT INTO public."User" (id, "institutionId", "externalId", name) VALUES (999, 1, 'erased-user', 'Erased Name');
      INSERT INTO public."AuditEntry" ("institutionId", "actorId", "actorName", action, "userId")
      VALUES (1, 'a', 'a', 'ERASED', 'erased-user');
      ANALYZE public."User"; DELETE FROM public."User" WHERE id = 999;`,
    );
    const erasedStrings = ["erased-user", "Erased Name"];
    expect(Object.keys(searchDataDirectory(installation, erasedStrings)).sort()).toEqual(erasedStrings.toSorted());
    await serveFixture(installation);
    await waitForScrub(installation);
    expect(searchDataDirectory(installation, erasedStrings)).toEqual({});
  });
});
