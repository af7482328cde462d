import type { KeyEvent } from "../../src/engine/keystrokes/types.js";
import { type ApiClient, buildIngestBody } from "./api-client.js";
import { copyUsers } from "./copy-users.js";
import type { Deployment, CommandResult, ServerProcess } from "./deployment.js";
import { waitUntil } from "./measure.js";
import { toKeyEvents, type KeystrokeSource } from "./real-typing.js";

export const COURSE_ID = "essays";

/**
 * Analysis jobs are enqueued as usual, including one per imported essay, but deferred so that none runs during a
 * measurement.
 */
const DEFER_ANALYSES_SQL = `
  CREATE OR REPLACE FUNCTION defer_analysis() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN NEW.start_after = now() + interval '1 day'; RETURN NEW; END $$;
  CREATE OR REPLACE TRIGGER defer_analysis BEFORE INSERT ON pgboss.job
    FOR EACH ROW WHEN (NEW.name = 'analyze') EXECUTE FUNCTION defer_analysis();
  DELETE FROM pgboss.job WHERE name = 'analyze' AND state = 'created' AND start_after <= now()`;

export interface Probe {
  id: string;
  userId: string;
  events: KeyEvent[];
}

/** A running server with one course of imported and enrolled essays. */
export class SeededServer {
  process!: ServerProcess;
  userIds: string[] = [];
  private copyCount = 0;
  private probeCount = 0;

  private constructor(
    readonly deployment: Deployment,
    readonly tablePath: string,
    readonly importResult: CommandResult,
    private readonly keystrokeSource: KeystrokeSource,
  ) {}

  static async create(
    deployment: Deployment,
    tablePath: string,
    keystrokeSource: KeystrokeSource,
  ): Promise<SeededServer> {
    const importResult = await deployment.runCommand("import", tablePath, "--course", COURSE_ID, "--enroll", "--json");
    const server = new SeededServer(deployment, tablePath, importResult, keystrokeSource);
    await server.start();
    const userRows = await deployment.querySql<{ id: string }>(`SELECT "externalId" AS id FROM "User" ORDER BY 1`);
    server.userIds = userRows.map(({ id }) => id);
    return server;
  }

  get api(): ApiClient {
    return this.process.api;
  }

  /** Restarts the process, which empties its caches. */
  async restart(): Promise<void> {
    await this.process.stop();
    await this.start();
  }

  /** Multiplies the number of users by `factor`. Only the first call that adds users has an effect. */
  async multiplyUsers(factor: number): Promise<void> {
    if (this.copyCount > 0) return;
    this.copyCount = factor - 1;
    await copyUsers(this.deployment, this.copyCount);
  }

  /**
   * Ingests `count` open sessions of unused keystrokes. Without `courseId`, every user with a profile is a candidate.
   */
  async ingestProbes(count: number, keystrokeCount: number, courseId?: string): Promise<Probe[]> {
    const probes: Probe[] = [];
    while (probes.length < count) {
      const userId = this.userIds[this.probeCount % this.userIds.length];
      probes.push(await this.ingestProbe(userId, keystrokeCount, courseId));
    }
    return probes;
  }

  async ingestProbe(userId: string, keystrokeCount: number, courseId?: string): Promise<Probe> {
    const id = `probe-${this.probeCount++}`;
    const events = toKeyEvents(await this.keystrokeSource.takeKeystrokes(keystrokeCount));
    await this.api.postBody(buildIngestBody({ sessionId: id, userId, courseId, batch: 0 }, JSON.stringify({ events })));
    return { id, userId, events };
  }

  /** Runs the deferred analyses of the users of the newest `sessionCount` sessions, and waits for them. */
  async analyzeNewestSessions(sessionCount: number): Promise<void> {
    await this.deployment.querySql(`UPDATE pgboss.job SET start_after = now() WHERE name = 'analyze'
      AND (data ->> 'userId')::int IN (SELECT "userId" FROM "Session" ORDER BY id DESC LIMIT ${sessionCount})`);
    await this.waitForBackgroundJobs();
  }

  /** Analyses that are enqueued after this call run without delay. */
  async stopDeferringAnalyses(): Promise<void> {
    await this.deployment.querySql("DROP FUNCTION defer_analysis CASCADE");
  }

  private async waitForBackgroundJobs(): Promise<void> {
    const dueJobsSql =
      "SELECT FROM pgboss.job WHERE name IN ('analyze', 'upkeep') AND state <= 'active' AND start_after <= now() LIMIT 1";
    await waitUntil(
      "the background jobs to finish",
      async () => (await this.deployment.querySql(dueJobsSql)).length === 0,
    );
  }

  private async start(): Promise<void> {
    const startTime = new Date();
    this.process = await this.deployment.startServer();
    await this.deployment.querySql(DEFER_ANALYSES_SQL);
    const maintenanceJobsSql = "SELECT FROM pgboss.job WHERE name = 'upkeep' AND created_on >= $1";
    await waitUntil(
      "the startup maintenance job",
      async () => (await this.deployment.querySql(maintenanceJobsSql, [startTime])).length > 0,
    );
    await this.waitForBackgroundJobs();
  }
}
