// Selects the PostgreSQL schemas that hold the tables and the job queue, from what the role may create.
import type pg from "pg";
import PgBoss from "pg-boss";
import { ApiError } from "../../common/errors.js";

const DEFAULT_JOB_SCHEMA = "pgboss";
/** pg-boss doesn't quote the name of its schema, and limits its length. */
const MAX_SCHEMA_NAME_LENGTH = 50;
const DUPLICATE_OBJECT_SQLSTATE = "42710";

interface SchemaStatus {
  role: string;
  /** Null if no schema on the search path exists. */
  name: string | null;
  needsQuotes: boolean;
  canCreateTables: boolean;
  hasJobQueue: boolean;
  canUseDefaultJobSchema: boolean;
}

const SCHEMA_STATUS_SQL = `SELECT current_user AS role, current_schema() AS name,
  quote_ident(current_schema()) <> current_schema() AS "needsQuotes",
  has_schema_privilege(current_schema(), 'CREATE') AS "canCreateTables",
  to_regtype(quote_ident(current_schema()) || '.job_state') IS NOT NULL AS "hasJobQueue",
  coalesce(
    (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = '${DEFAULT_JOB_SCHEMA}'),
    has_database_privilege(current_database(), 'CREATE')
  ) AS "canUseDefaultJobSchema"`;

async function loadSchemaStatus(client: pg.ClientBase): Promise<SchemaStatus & { name: string }> {
  const [status] = (await client.query<SchemaStatus>(SCHEMA_STATUS_SQL)).rows;
  const { role, name } = status;
  if (name === null || !status.canCreateTables) {
    const cause = name === null ? "has no schema on its search_path" : `can't create tables in the schema ${name}`;
    const advice = `Create a schema for it: CREATE SCHEMA AUTHORIZATION ${client.escapeIdentifier(role)};`;
    throw new ApiError("FORBIDDEN", `The database role ${role} ${cause}. ${advice}`);
  }
  if (status.needsQuotes || name.length > MAX_SCHEMA_NAME_LENGTH) {
    throw new ApiError(
      "BAD_USER_INPUT",
      `The schema name ${JSON.stringify(name)} must be an SQL identifier that needs no quotes, of at most ` +
        `${MAX_SCHEMA_NAME_LENGTH} characters. Put another schema first on the search_path of the role ${role}.`,
    );
  }
  return { ...status, name };
}

/** Throws if the first schema on the role's search path can't hold the tables. */
export async function checkTableSchema(client: pg.ClientBase): Promise<void> {
  await loadSchemaStatus(client);
}

export async function getTableSchema(client: pg.ClientBase): Promise<string> {
  return (await loadSchemaStatus(client)).name;
}

/**
 * Installs pg-boss in an existing schema. Its own installer begins with CREATE SCHEMA IF NOT EXISTS, which needs the
 * CREATE privilege on the database even if the schema exists.
 */
async function installJobQueue(client: pg.ClientBase, schema: string): Promise<void> {
  const sql = PgBoss.getConstructionPlans(schema).replace(`CREATE SCHEMA IF NOT EXISTS ${schema}`, "");
  await client.query(sql).catch((error: pg.DatabaseError) => {
    // Another server installed it first.
    if (error.code !== DUPLICATE_OBJECT_SQLSTATE) throw error;
  });
}

/**
 * Returns the schema for pg-boss, ready for it to start in. That is `pgboss` if the tables are in `public` and the role
 * may use it. Otherwise it is the tables' schema, so that a role needs no other.
 */
export async function prepareJobSchema(client: pg.ClientBase): Promise<string> {
  const { name, hasJobQueue, canUseDefaultJobSchema } = await loadSchemaStatus(client);
  if (hasJobQueue) return name;
  const schema = name === "public" && canUseDefaultJobSchema ? DEFAULT_JOB_SCHEMA : name;
  const { rowCount } = await client.query("SELECT WHERE to_regnamespace($1) IS NOT NULL AND to_regtype($2) IS NULL", [
    schema,
    `${schema}.job_state`,
  ]);
  if (rowCount) await installJobQueue(client, schema);
  return schema;
}
