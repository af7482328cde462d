// Loads the files of test/fixtures/format-1 into an installation that has not been started.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { Client } from "./client.js";

/** Moves every expiry into the future, so that no test depends on the date on which the fixtures were written. */
const POSTPONE_EXPIRY_SQL = ["ApiKey", "Challenge", "LtiInvitation", "LtiLogin", "LtiVisit"]
  .map((table) => `UPDATE public."${table}" SET "expiresAt" = now() + interval '1 day' WHERE "expiresAt" IS NOT NULL;`)
  .join("\n");

const RESCHEDULE_JOBS_SQL = `
  UPDATE pgboss.job SET start_after = now(), keep_until = now() + interval '1 day' WHERE state = 'retry';`;

export function getFixturePath(fileName) {
  return fileURLToPath(new URL(`../fixtures/format-1/${fileName}`, import.meta.url));
}

function readFixtureText(fileName) {
  const bytes = readFileSync(getFixturePath(fileName));
  return (fileName.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

export function readFixtureJson(fileName) {
  return JSON.parse(readFixtureText(fileName));
}

export const manifest = readFixtureJson("manifest.json");

/** Runs SQL statements without starting Keywitness, which would migrate the database first. */
export async function executeSqlOffline(installation, sql) {
  if (installation.databaseUrl) {
    await installation.runSql(sql);
    return;
  }

  const database = await PGlite.create(join(installation.dataDirectory, "database"));
  await database.exec(sql).finally(() => database.close());
}

/** `additionalSql` runs on the schema of the dump, before any migration. */
export async function loadDump(installation, additionalSql = "") {
  // `\restrict` and `\unrestrict` are commands of psql, not SQL.
  const dumpSql = readFixtureText("database.sql.gz").replace(/^\\(un)?restrict .*$/gm, "");
  await executeSqlOffline(installation, dumpSql + POSTPONE_EXPIRY_SQL + RESCHEDULE_JOBS_SQL + additionalSql);
}

export async function restoreBackup(installation) {
  await installation.runJson(["restore", getFixturePath("backup.gz")]);
  await executeSqlOffline(installation, POSTPONE_EXPIRY_SQL);
}

/** Migrates the database and postpones every session's next analysis, so that the old results stay to be read. */
export async function postponeRecomputation(installation) {
  await installation.runJson(["status"]);
  await executeSqlOffline(
    installation,
    `INSERT INTO public."SessionFailure"
    SELECT "sessionId", 'ANALYSIS', false, 'Postponed', 1, now(), now() + interval '1 day' FROM public."Result"`,
  );
}

/** Starts a server that has only the fixture's keys. `clients` holds a client for each name in `manifest.keys`. */
export async function serveFixture(installation, env = {}) {
  const { url } = await installation.serve({ KEYWITNESS_ADMIN_KEY: "", ...env });
  const clients = Object.entries(manifest.keys).map(([keyName, key]) => [keyName, new Client(url, key)]);
  return { url, clients: Object.fromEntries(clients) };
}
