import { group } from "d3-array";
import PgBoss from "pg-boss";
import { ApiError, describeErrorSafely, logUnexpectedError } from "../common/errors.js";
import { SHUTDOWN_TIMEOUTS_MS } from "../common/limits.js";
import { type Database, getClient } from "./database/client.js";
import { withClient } from "./database/connection.js";
import { prepareJobSchema } from "./database/schemas.js";
import { Prisma } from "./generated/client.js";

/** The payload of each queue's jobs. It refers to rows by ID and contains no personal data. */
export interface JobPayloads {
  upkeep: Record<string, never>;
  webhook: {
    webhookId: string;
    messageId: string;
    type: "session.analyzed" | "session.trust_alarm";
    timestamp: string;
    sessionId: number;
    userId: number;
  };
  analyze: { userId: number };
  "analyze-large": { userId: number };
  "lti-score": { submissionId: number };
}
export type QueueName = keyof JobPayloads;

export interface FailedJob {
  queue: string;
  message: string;
  attemptCount: number;
  attemptedAt: Date;
  /** Null if the job has no attempts left. */
  retryAt: Date | null;
}

const FAILED_JOB_RETENTION_SECONDS = 7 * 86_400;

const QUEUE_OPTIONS: Record<QueueName, Omit<PgBoss.Queue, "name">> = {
  upkeep: { retryLimit: 0, expireInSeconds: 3_000 },
  // The delay doubles with each retry, so the last attempt is after about two days.
  webhook: { retryLimit: 16, retryDelay: 2, retryBackoff: true, expireInSeconds: 120 },
  analyze: { retryLimit: 10, retryDelay: 2, retryBackoff: true, expireInSeconds: 120 },
  "analyze-large": { retryLimit: 10, retryDelay: 2, retryBackoff: true, expireInSeconds: 900 },
  "lti-score": { retryLimit: 12, retryDelay: 5, retryBackoff: true, expireInSeconds: 300 },
};

/** Background jobs, stored by pg-boss in the same database. A job may run twice, so handlers must be idempotent. */
export class JobQueue {
  private constructor(
    private readonly boss: PgBoss,
    /** The schema of pg-boss's tables, which depends on the role's privileges. */
    private readonly schema: Prisma.Sql,
  ) {}

  static async open(url: string): Promise<JobQueue> {
    const schema = await withClient(url, prepareJobSchema);
    const boss = new PgBoss({
      connectionString: url,
      schema,
      max: 2,
      archiveCompletedAfterSeconds: 3_600,
      archiveFailedAfterSeconds: FAILED_JOB_RETENTION_SECONDS,
      deleteAfterHours: 1,
      maintenanceIntervalSeconds: 30,
    });
    try {
      await boss.on("error", logUnexpectedError).start();
      for (const [name, options] of Object.entries(QUEUE_OPTIONS)) await boss.createQueue(name, { name, ...options });
    } catch (error) {
      // The timers of pg-boss would keep the process alive.
      await boss.stop({ graceful: false });
      throw error;
    }
    return new JobQueue(boss, Prisma.raw(schema));
  }

  /** If `db` is a transaction, the jobs exist only if it commits. */
  async enqueueJobs<Name extends QueueName>(
    db: Database,
    name: Name,
    payloads: readonly JobPayloads[Name][],
  ): Promise<void> {
    const executeSql = async (text: string, values: unknown[]): Promise<{ rows: never[] }> => {
      await getClient(db).$executeRawUnsafe(text, ...values);
      return { rows: [] };
    };
    const jobs = payloads.map((data) => ({ name, data }));
    if (jobs.length > 0) await this.boss.insert(jobs, { db: { executeSql } });
  }

  /** Deletes every job, in any state, whose payload has one of `ids` in `field`. */
  async deleteJobs(db: Database, field: "userId" | "sessionId", ids: number[]): Promise<void> {
    await getClient(db).$executeRaw`DELETE FROM ${this.schema}.job WHERE (data ->> ${field})::int = ANY(${ids}::int[])`;
    await getClient(db)
      .$executeRaw`DELETE FROM ${this.schema}.archive WHERE (data ->> ${field})::int = ANY(${ids}::int[])`;
  }

  async countWaitingJobs(): Promise<[queue: string, count: number][]> {
    return Promise.all(Object.keys(QUEUE_OPTIONS).map(async (name) => [name, await this.boss.getQueueSize(name)]));
  }

  /** The jobs whose last attempt failed, whether or not they will be retried. */
  async countFailedJobs(db: Database): Promise<[queue: string, count: number][]> {
    const rows = await getClient(db).$queryRaw<{ name: string; count: number }[]>`
      SELECT name, count(*)::int AS count FROM ${this.schema}.job WHERE state IN ('retry', 'failed') GROUP BY name`;
    return Object.keys(QUEUE_OPTIONS).map((queue) => [queue, rows.find(({ name }) => name === queue)?.count ?? 0]);
  }

  /** The institution's part of `countFailedJobs`, latest first. `includesShared` adds the jobs that serve all. */
  listFailedJobs(
    db: Database,
    { institutionId, includesShared, limit }: { institutionId: number; includesShared: boolean; limit: number },
  ): Promise<FailedJob[]> {
    // pg-boss writes `output.value` for a job that timed out or was interrupted.
    return getClient(db).$queryRaw`
      SELECT j.name AS queue, coalesce(j.output ->> 'message', 'The job timed out or was interrupted.') AS message,
        j.retry_count + 1 AS "attemptCount", coalesce(j.started_on, j.created_on) AS "attemptedAt",
        CASE WHEN j.state = 'retry' THEN j.start_after END AS "retryAt"
      FROM ${this.schema}.job j LEFT JOIN "User" u ON u.id = (j.data ->> 'userId')::int
      LEFT JOIN "LtiSubmission" w ON w.id = (j.data ->> 'submissionId')::int LEFT JOIN "LtiAssignment" a ON a.id = w."assignmentId"
      WHERE j.state IN ('retry', 'failed')
        AND (coalesce(u."institutionId", a."institutionId") = ${institutionId} OR (j.name = 'upkeep' AND ${includesShared}))
      ORDER BY "attemptedAt" DESC LIMIT ${limit}::int`;
  }

  async scheduleJob(name: QueueName, cron: string): Promise<void> {
    await this.boss.schedule(name, cron, {});
  }

  /**
   * Fetches up to `batchSize` jobs at a time. Jobs with the same partition key run sequentially, and partitions run
   * concurrently. A failed job is retried without the rest of its batch.
   */
  async startWorker<Name extends QueueName>(
    name: Name,
    batchSize: number,
    handleJob: (payload: JobPayloads[Name]) => Promise<void>,
    getPartitionKey: (payload: JobPayloads[Name]) => string | number = () => 0,
  ): Promise<void> {
    const runJob = ({ id, data }: PgBoss.Job<JobPayloads[Name]>): Promise<void> =>
      handleJob(data).catch(async (error: unknown) => {
        if (!(error instanceof ApiError)) logUnexpectedError(error);
        await this.boss.fail(name, id, { message: describeErrorSafely(error) });
      });
    const workerId = await this.boss.work<JobPayloads[Name]>(
      name,
      { batchSize, pollingIntervalSeconds: 1 },
      async (jobs) => {
        await Promise.all(
          Array.from(group(jobs, ({ data }) => getPartitionKey(data)).values(), async (partition) => {
            for (const job of partition) await runJob(job);
          }),
        );
        // After a full batch more jobs may be waiting, so skip the polling interval.
        if (jobs.length === batchSize) this.boss.notifyWorker(workerId);
      },
    );
  }

  /** Waits for the running jobs. One that exceeds the timeout fails, and is retried after the next start. */
  async close(): Promise<void> {
    await this.boss.stop({ timeout: SHUTDOWN_TIMEOUTS_MS.jobs });
  }
}
