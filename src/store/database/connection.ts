import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { ApiError } from "../../common/errors.js";
import type { Settings } from "../../common/config.js";
import { type Endpoint, openEmbeddedDatabase, type OpenMode } from "../embedded/data-directory.js";
import { type Database, toDatabase } from "./client.js";
import { applyLibpqSslMode, getUrlSchema, setUrlSchema } from "./connection-url.js";
import { PrismaClient } from "../generated/client.js";
import { applyMigrations } from "./migrations.js";
import { getStatementName } from "./prepared-statements.js";
import { getTableSchema } from "./schemas.js";

export interface OpenDatabase {
  db: Database;
  /** The connection URL, for worker threads and the job queue. */
  url: string;
  close(): Promise<void>;
}

const CONNECTION_TIMEOUT_MS = 30_000;
const CERTIFICATE_ADVICE =
  "Check the host in DATABASE_URL, and set its sslrootcert parameter to the CA certificate's file.";

/**
 * Prisma's adapter writes and reads timestamps as ISO text without an offset. PgBouncer tracks both of these settings,
 * and applies them to whichever server connection a client gets.
 */
const INITIALIZE_CONNECTION_SQL = `SELECT set_config('TimeZone', 'UTC', false), set_config('DateStyle', 'ISO', false),
  pg_backend_pid() AS "backendProcessId"`;

/**
 * Configures a new connection, and returns whether it goes through a connection pooler. A pooler announces a process
 * ID of its own at startup, which differs from the backend's. The embedded gateway announces none.
 */
async function initializeConnection(client: pg.ClientBase): Promise<{ hasPooler: boolean }> {
  const [{ backendProcessId }] = (await client.query(INITIALIZE_CONNECTION_SQL)).rows;
  const { processID } = client as pg.ClientBase & { processID: number | null };
  return { hasPooler: processID !== null && processID !== backendProcessId };
}

export function connectToDatabase(url: string): OpenDatabase {
  // Behind a pooler, a named statement may be missing from the next server connection, or be there already.
  let canPrepareStatements: boolean | undefined;
  const onConnect = async (client: pg.ClientBase): Promise<void> => {
    const { hasPooler } = await initializeConnection(client);
    canPrepareStatements = !hasPooler && (canPrepareStatements ?? true);
  };
  // `min: 1` keeps a connection open. The process that owns the embedded database doesn't close it while any is.
  const adapter = new PrismaPg(
    { connectionString: url, connectionTimeoutMillis: CONNECTION_TIMEOUT_MS, min: 1, onConnect },
    {
      schema: getUrlSchema(url),
      statementNameGenerator: (query) => (canPrepareStatements ? getStatementName(query) : ""),
    },
  );
  const client = new PrismaClient({
    adapter,
    transactionOptions: { maxWait: CONNECTION_TIMEOUT_MS, timeout: 2 * CONNECTION_TIMEOUT_MS },
  });
  return { db: toDatabase(client), url, close: () => client.$disconnect() };
}

async function openEndpoint(settings: Settings, mode: OpenMode): Promise<Endpoint> {
  return settings.databaseUrl
    ? { url: applyLibpqSslMode(settings.databaseUrl), close: async () => {} }
    : openEmbeddedDatabase(settings.dataDirectory, mode);
}

/** A transaction that `work` leaves open is rolled back. */
export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  // The error event is ignored, because a lost connection also rejects the running query.
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECTION_TIMEOUT_MS }).on(
    "error",
    () => {},
  );
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    const advice = /CERT|SIGNATURE/.test(error.code ?? "") ? ` ${CERTIFICATE_ADVICE}` : "";
    throw new ApiError("TRY_LATER", `Can't connect to the database: ${error.message || error.code}.${advice}`);
  });
  return work(client).finally(() => client.end());
}

/** Runs `work` on one `pg` connection, without applying migrations. */
export async function withConnection<Result>(
  settings: Settings,
  mode: OpenMode,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const endpoint = await openEndpoint(settings, mode);
  return withClient(endpoint.url, work).finally(() => endpoint.close());
}

/** Connects to PostgreSQL, or without a URL to the embedded database, and applies migrations in one transaction. */
export async function openDatabase(settings: Settings, mode: OpenMode): Promise<OpenDatabase> {
  const endpoint = await openEndpoint(settings, mode);
  let schema: string;
  try {
    schema = await withClient(endpoint.url, async (client) => {
      await client.query("BEGIN");
      await applyMigrations(client);
      await client.query("COMMIT");
      return getTableSchema(client);
    });
  } catch (error) {
    await endpoint.close();
    throw error;
  }
  const pool = connectToDatabase(setUrlSchema(endpoint.url, schema));
  return {
    ...pool,
    async close() {
      await pool.close();
      await endpoint.close();
    },
  };
}
