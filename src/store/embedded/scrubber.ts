import { readFileSync, statfsSync } from "node:fs";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import { logUnexpectedError } from "../../common/errors.js";
import { logger } from "../../common/logger.js";
import { hasStalePivot } from "./btree-pivots.js";

const POLL_INTERVAL_MS = 1_000;
/** A request waits for at most the rest of one scrub, this interval and its own scrub, which must fit in a minute. */
const MIN_SCRUB_INTERVAL_MS = 15_000;
/** Two log segments. A scrub starts a new one, and PostgreSQL aborts if it can't. */
const MIN_FREE_BYTES = 32 * 2 ** 20;

export const LIST_SCRUBBED_TABLES_SQL = `SELECT oid::regclass::text AS name FROM pg_class
  WHERE relkind = 'r' AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')`;

/** The B-trees with an external ID in their key. No index has typed text in its key. */
const LIST_EXTERNAL_ID_INDEXES_SQL = `
  SELECT i.oid::regclass::text AS name, pg_relation_filepath(i.oid) AS path, min(a.attnum)::int AS "columnNumber"
  FROM pg_class i JOIN pg_am m ON m.oid = i.relam JOIN pg_attribute a ON a.attrelid = i.oid
  WHERE i.relkind = 'i' AND m.amname = 'btree' AND a.atttypid = 'text'::regtype
    AND a.attname IN ('externalId', 'userId', 'sessionId', 'courseId', 'actorId')
  GROUP BY i.oid`;

/**
 * Statistics hold sampled values. They are deleted first, because ANALYZE keeps those of a table that has become empty.
 * The low target keeps the sample small.
 */
function buildResampleSql(table: string): string {
  return `SET LOCAL default_statistics_target = 10;
    DELETE FROM pg_statistic WHERE starelid = '${table}'::regclass; ANALYZE ${table}`;
}

/** Runs `work` between other connections' transactions. */
export type ExclusiveRunner = <Result>(work: (database: PGlite) => Promise<Result>) => Promise<Result>;

/**
 * Removes deleted rows from the files of the database when the table `ScrubRequest` has rows. Each step is an ordinary
 * statement, so a crash loses nothing, and the requests are deleted last, so the next start repeats an unfinished scrub.
 * No table is rewritten: VACUUM turns deleted rows into free space, which is zeroed as the page is written.
 */
export class Scrubber {
  private readonly stopController = new AbortController();
  private readonly finished: Promise<void>;
  private maxPauseMs = 0;

  constructor(
    private readonly runExclusive: ExclusiveRunner,
    private readonly directory: string,
  ) {
    this.finished = this.pollRequests();
  }

  /** Serves the remaining requests first. */
  async stop(): Promise<void> {
    this.stopController.abort();
    await this.finished;
  }

  private async pollRequests(): Promise<void> {
    for (let delayMs = POLL_INTERVAL_MS, isLastPoll = false; !isLastPoll;) {
      await this.waitUnlessStopped(delayMs);
      isLastPoll = this.stopController.signal.aborted;
      const hadRequests = await this.serveRequests().catch((error: unknown) => (logUnexpectedError(error), true));
      delayMs = hadRequests ? MIN_SCRUB_INTERVAL_MS : POLL_INTERVAL_MS;
    }
  }

  private async waitUnlessStopped(delayMs: number): Promise<void> {
    await sleepUnlessAborted(delayMs, this.stopController.signal);
  }

  /** Returns false if there is no request. */
  private async serveRequests(): Promise<boolean> {
    const lastRequestId = await this.runExclusive(findLastRequestId);
    if (lastRequestId === null) return false;
    const { bavail, bsize } = statfsSync(this.directory);
    if (bavail * bsize < MIN_FREE_BYTES) {
      logger.error({ freeBytes: bavail * bsize, MIN_FREE_BYTES }, "too little disk space to scrub erased data");
      return true;
    }
    const startedAt = performance.now();
    this.maxPauseMs = 0;
    await this.scrubFiles();
    await this.runStatement(`DELETE FROM "ScrubRequest" WHERE id <= ${lastRequestId}`);
    const durationMs = Math.round(performance.now() - startedAt);
    logger.debug({ durationMs, maxPauseMs: Math.round(this.maxPauseMs) }, "scrubbed erased data");
    return true;
  }

  private async scrubFiles(): Promise<void> {
    const tables = await this.runStep((database) => database.query<{ name: string }>(LIST_SCRUBBED_TABLES_SQL));
    for (const { name } of tables.rows) {
      await this.runStatement(`VACUUM (INDEX_CLEANUP ON) ${name}`);
      await this.runStatement(buildResampleSql(name));
    }
    await this.runStatement("VACUUM (INDEX_CLEANUP ON) pg_statistic");
    // This writes most dirty pages, so that the next step is short.
    await this.runStatement("CHECKPOINT");
    for (const name of await this.runStep((database) => this.listIndexesWithStalePivots(database))) {
      await this.runStatement(`REINDEX INDEX ${name}`);
    }
    // The checkpoint deletes every segment before the new one, since `wal_recycle` is off.
    await this.runStatement("SELECT pg_switch_wal()");
    await this.runStatement("CHECKPOINT");
  }

  private async listIndexesWithStalePivots(database: PGlite): Promise<string[]> {
    await database.exec("CHECKPOINT");
    const { rows } = await database.query<{ name: string; path: string; columnNumber: number }>(
      LIST_EXTERNAL_ID_INDEXES_SQL,
    );
    return rows
      .filter(({ path, columnNumber }) => hasStalePivot(readFileSync(join(this.directory, path)), columnNumber))
      .map(({ name }) => name);
  }

  private async runStatement(sql: string): Promise<void> {
    await this.runStep((database) => database.exec(sql));
  }

  /** Afterwards leaves the database to other connections for as long as the step blocked them. */
  private async runStep<Result>(work: (database: PGlite) => Promise<Result>): Promise<Result> {
    const { result, pauseMs } = await this.runExclusive(async (database) => {
      const startedAt = performance.now();
      return { result: await work(database), pauseMs: performance.now() - startedAt };
    });
    this.maxPauseMs = Math.max(this.maxPauseMs, pauseMs);
    await this.waitUnlessStopped(pauseMs);
    return result;
  }
}

/** Returns null if there is none, or if the migration that creates the table has not been applied. */
async function findLastRequestId(database: PGlite): Promise<number | null> {
  const tables = await database.query(`SELECT FROM pg_class WHERE oid = to_regclass('"ScrubRequest"')`);
  if (tables.rows.length === 0) return null;
  return (await database.query<{ id: number | null }>('SELECT max(id) AS id FROM "ScrubRequest"')).rows[0].id;
}
