// The entry point of the database thread. PGlite needs its own thread, because it blocks while executing a statement.
import { once } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { logUnexpectedError } from "../../common/errors.js";
import { logger } from "../../common/logger.js";
import { openDurablePGlite } from "./durable-pglite.js";
import { Gateway } from "./gateway.js";
import { Scrubber } from "./scrubber.js";

/**
 * Refreshes the statistics of each table that has more than doubled in size, since a plan made for a small table
 * scans all of it. The low statistics target keeps the sample small, so other connections are blocked only briefly.
 */
const ANALYZE_GROWN_TABLES_SQL = `DO $$ DECLARE grown regclass; BEGIN
  SET LOCAL default_statistics_target = 10;
  FOR grown IN SELECT oid FROM pg_class WHERE relkind = 'r' AND pg_relation_size(oid) / 8192 > 2 * relpages + 4
  LOOP EXECUTE 'ANALYZE ' || grown; END LOOP;
END $$`;

/** PGlite has no checkpointer or autovacuum, so without these it never truncates its WAL or reclaims dead rows. */
const MAINTENANCE_STATEMENTS = [
  { sql: ANALYZE_GROWN_TABLES_SQL, intervalMs: 5_000 },
  { sql: "CHECKPOINT", intervalMs: 60_000 },
  { sql: "VACUUM (ANALYZE)", intervalMs: 3_600_000 },
];

const parent = parentPort as MessagePort;

/** In a worker, `process.exit` ends only the thread. */
function exitOnCrash(cause: string): never {
  parent.postMessage(new Error(cause));
  process.exit(1);
}

const { directory, logLevel } = workerData as { directory: string; logLevel: string };
logger.level = logLevel;
const gateway = new Gateway(await openDurablePGlite(directory, exitOnCrash));
const timers = MAINTENANCE_STATEMENTS.map(({ sql, intervalMs }) =>
  setInterval(() => gateway.runExclusive((database) => database.exec(sql)).catch(logUnexpectedError), intervalMs),
);
const scrubber = new Scrubber(gateway.runExclusive, directory);
parent.postMessage({ url: await gateway.startListening() });

await once(parent, "message");
timers.forEach(clearInterval);
await gateway.stopListening();
await scrubber.stop();
await gateway.runExclusive((database) => database.close());
