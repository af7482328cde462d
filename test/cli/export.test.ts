import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { Installation, useServer } from "../support/installation.js";
import { simulateUniformTyping, ingestEssay } from "../support/simulated-class.js";

const fixture = useServer();
const FORMULA = '=HYPERLINK("x");@y';

beforeAll(async () => {
  const { admin } = fixture;
  const unusualAddress = { sessionId: " a/b,'", userId: FORMULA, courseId: "-art" };
  const events = [
    { type: "DOWN", time: 12345.700000047684, code: "", key: "=", keyCode: 187, repeat: false, modifiers: [] },
    { type: "UP", time: -3, key: '"', modifiers: ["SHIFT", "ALT_GRAPH"] },
    { type: "DOWN", time: 1e-7, repeat: true },
  ];
  const edits = ["", "'", "+1\r\n\0", "\ud83d", "é".repeat(1_100_000)].map((text) => ({
    ...{ time: 5, inputType: "insertFromPaste", position: 2, removed: 1, text },
  }));
  const device = { userAgent: "A, B", platform: null, touch: false };
  await admin.ingest({ ...unusualAddress, streamId: "z", batch: 3, events, edits, focusLosses: [7.5], device });
  await admin.ingest({ ...unusualAddress, streamId: "z", batch: 4, events: [] });
  await admin.ingest({ ...unusualAddress, streamId: "a", events: simulateUniformTyping("ok") });
  const handIn = { finalText: "@final\ntext", templateText: "@final", recordingUnavailable: true };
  await admin.handIn("closeSession", { sessionId: unusualAddress.sessionId, ...handIn });
  await admin.ingest({ sessionId: "open", userId: "ben", events: simulateUniformTyping("asdf") });
  await ingestEssay(admin, { sessionId: "essay", userId: "ada", day: 1, characters: 100 });
  await admin.close("essay", "");
});

const loadStoredContent = (installation) =>
  installation.runSql(`
    SELECT s."externalId" AS session, u."externalId" AS user, c."externalId" AS course, s."closedAt" IS NULL AS open,
      f.content AS text, f.template, s."wasRecordingUnavailable", t."externalId" AS stream, t.device, b.number, md5(b.content)
    FROM "Session" s JOIN "User" u ON u.id = s."userId" LEFT JOIN "Course" c ON c.id = s."courseId"
      LEFT JOIN "FinalText" f ON f."sessionId" = s.id
      JOIN "Stream" t ON t."sessionId" = s.id JOIN "Batch" b ON b."streamId" = t.id
    ORDER BY t.id, b.number`);

async function runExport(...args) {
  const { stdout, stderr } = await fixture.installation.run(["export", ...args]);
  return { rows: Papa.parse(stdout, { header: true, skipEmptyLines: true }).data, stderr };
}

test.each(["csv", "jsonl"])("events exported as %s import as a no-op, and elsewhere as a copy", async (encoding) => {
  const { installation } = fixture;
  const path = join(installation.directory, `events.${encoding}`);
  const original = await loadStoredContent(installation);
  expect(await installation.runJson(["export", "events", "-o", path])).toMatchObject({ sessions: 3, leftOut: {} });
  expect([readFileSync(path, "utf8")[0], statSync(path).mode & 0o777]).toEqual([encoding === "csv" ? "s" : "{", 0o600]);
  expect(await installation.runJson(["import", path])).toMatchObject({ sessions: 3, unchanged: 3 });
  expect(await loadStoredContent(installation)).toEqual(original);

  const emptyInstallation = await Installation.create();
  try {
    await emptyInstallation.serve();
    await emptyInstallation.runJson(["import", path]);
    expect(await loadStoredContent(emptyInstallation)).toEqual(original);
  } finally {
    await emptyInstallation.remove();
  }
});

test("features are exported per session or per keystroke, for the selected sessions", async () => {
  expect((await runExport("features", "--user", "ben")).rows).toMatchObject([
    { session: "open", course: "", keystrokes: "4", totalTime: "680", rp_mean: "120", trigraph_count: "2" },
  ]);
  const { rows } = await runExport("keystrokes", "--session", "open");
  expect(rows.map(({ character, pp }) => character + pp)).toEqual(["a200", "s200", "d200", "f"]);
});

test("results cover closed sessions, contain no formula, and create an audit entry", async () => {
  const { rows, stderr } = await runExport("results");
  expect(rows).toMatchObject([
    { user: `'${FORMULA}`, course: "'-art", verdict: "INSUFFICIENT_DATA", score: "" },
    {
      session: "essay",
      finding: "EMPTY",
      reasons: expect.stringContaining("EMPTY_TEXT"),
      current: "true",
      enrolled: "false",
    },
  ]);
  expect(stderr).toBe("Wrote 2 rows for 2 sessions.\nLeft out open sessions: 1.\n");
  await runExport("results", "--course", "history");
  const entries = `SELECT "courseId", detail FROM "AuditEntry" WHERE action = 'EXPORTED' ORDER BY id DESC LIMIT 1`;
  expect(await fixture.installation.runSql(entries)).toEqual([
    { courseId: "history", detail: "results of 1 sessions" },
  ]);
});

test("an unknown ID and an existing output file are rejected", async () => {
  expect((await runExport("events", "--course", "histry")).stderr).toBe('keywitness: There is no course "histry".\n');
  expect((await runExport("events", "-o", fixture.installation.directory)).stderr).toContain("exists. Remove it");
});

test("a session with the NO_TEXT storage policy is skipped", async () => {
  const setPolicy = (policy) =>
    fixture.installation.runSql(`UPDATE "Session" SET "storagePolicy" = '${policy}' WHERE "externalId" = 'open'`);
  await setPolicy("NO_TEXT");
  const output = await runExport("events", "--user", "ben").finally(() => setPolicy("EVENTS"));
  expect(output).toEqual({
    rows: [],
    stderr: "Wrote 0 rows for 0 sessions.\nLeft out sessions whose events are not kept: 1.\n",
  });
});
