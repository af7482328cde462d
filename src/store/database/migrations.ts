import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { ApiError } from "../../common/errors.js";
import { resolvePackagePath } from "../../common/paths.js";
import { MIGRATION_LOCK_SQL } from "../locks.js";
import { checkTableSchema } from "./schemas.js";

export interface MigrationId {
  name: string;
  checksum: string;
}

interface Migration extends MigrationId {
  sql: string;
}

/** This is Prisma Migrate's own history table, so `prisma migrate status` can read it. */
const CREATE_HISTORY_TABLE_SQL = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;
const LIST_APPLIED_SQL = "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE rolled_back_at IS NULL";
const RECORD_APPLIED_SQL = `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

function readBundledMigrations(): Migration[] {
  const directory = resolvePackagePath("prisma/migrations");
  const names = readdirSync(directory).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const sql = readFileSync(join(directory, name, "migration.sql"), "utf8");
    return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
  });
}

/** Returns the bundled migrations that `migrationIds` identify, in order. Throws if an ID matches none. */
function resolveMigrations(migrationIds: MigrationId[]): Migration[] {
  const bundledMigrations = readBundledMigrations();
  const unknownId = migrationIds.find(
    (id) => !bundledMigrations.some((migration) => migration.checksum === id.checksum),
  );
  if (unknownId) {
    throw new ApiError(
      "CONFLICT",
      `The database has migration ${unknownId.name}, which this release doesn't know. It was left untouched: open it with a newer release.`,
    );
  }
  return bundledMigrations.filter((migration) => migrationIds.some((id) => id.checksum === migration.checksum));
}

export async function listAppliedMigrations(client: pg.ClientBase): Promise<MigrationId[]> {
  return (await client.query<MigrationId>(LIST_APPLIED_SQL)).rows;
}

/** Applies the pending migrations among `targetMigrations`. `client` must be in a transaction. */
export async function applyMigrations(
  client: pg.ClientBase,
  targetMigrations: MigrationId[] = readBundledMigrations(),
): Promise<void> {
  await checkTableSchema(client);
  await client.query(MIGRATION_LOCK_SQL);
  await client.query(CREATE_HISTORY_TABLE_SQL);
  const appliedNames = resolveMigrations(await listAppliedMigrations(client)).map(({ name }) => name);
  for (const { name, sql, checksum } of resolveMigrations(targetMigrations)) {
    if (appliedNames.includes(name)) continue;
    await client.query(sql);
    await client.query(RECORD_APPLIED_SQL, [randomUUID(), name, checksum]);
  }
}
