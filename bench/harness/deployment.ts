import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { resolvePackagePath } from "../../src/common/paths.js";
import { ApiClient } from "./api-client.js";
import { readResidentMiB, waitUntil } from "./measure.js";

export const CLI_PATH = resolvePackagePath("dist/cli/main.js");

export interface RunningProcess {
  child: ChildProcessWithoutNullStreams;
  stdout: string;
  /** Resolves to the exit code, or null after a signal. */
  exitCode: Promise<number | null>;
}

export interface ServerProcess {
  api: ApiClient;
  pid: number | undefined;
  stop(): Promise<void>;
}

export interface CommandResult {
  stdout: string;
  ms: number;
  peakMiB: number;
}

async function runSql<Row>(url: string, text: string, values: unknown[] = []): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A new database, embedded or on a PostgreSQL server, and the processes that use it. Servers listen on loopback. */
export class Deployment {
  readonly directory = mkdtempSync(join(tmpdir(), "keywitness-bench-"));
  private readonly databaseName = `keywitness_bench_${randomUUID().replaceAll("-", "")}`;
  private readonly adminKey = randomUUID();
  private readonly processes: RunningProcess[] = [];

  private constructor(private readonly postgresUrl: string | null) {}

  static async create(postgresUrl: string | null): Promise<Deployment> {
    const deployment = new Deployment(postgresUrl);
    if (postgresUrl) await runSql(postgresUrl, `CREATE DATABASE ${deployment.databaseName}`);
    return deployment;
  }

  /** The embedded database has a URL only while a server is running. */
  get databaseUrl(): string {
    if (!this.postgresUrl) return readFileSync(join(this.directory, "data", "connection"), "utf8");
    return Object.assign(new URL(this.postgresUrl), { pathname: this.databaseName }).href;
  }

  querySql<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return runSql(this.databaseUrl, text, values);
  }

  startProcess(nodeArguments: string[]): RunningProcess {
    const env = {
      ...process.env,
      DATABASE_URL: this.postgresUrl ? this.databaseUrl : "",
      KEYWITNESS_DATA_DIR: join(this.directory, "data"),
      KEYWITNESS_ADMIN_KEY: this.adminKey,
      KEYWITNESS_LOG_LEVEL: "error",
      KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true",
      HOST: "127.0.0.1",
      PORT: "0",
    };
    const child = spawn(process.execPath, nodeArguments, { env });
    const running: RunningProcess = { child, stdout: "", exitCode: once(child, "close").then(([code]) => code) };
    child.stdout.on("data", (chunk) => (running.stdout += chunk));
    child.stderr.pipe(process.stderr);
    this.processes.push(running);
    return running;
  }

  /** Runs a `keywitness` command. Throws if its exit code is not 0. */
  async runCommand(...command: string[]): Promise<CommandResult> {
    const start = performance.now();
    const running = this.startProcess([CLI_PATH, ...command]);
    let peakMiB = 0;
    const memoryTimer = setInterval(() => (peakMiB = Math.max(peakMiB, readResidentMiB(running.child.pid).peak)), 50);
    running.child.once("exit", () => clearInterval(memoryTimer));
    if ((await running.exitCode) !== 0) throw new Error(`keywitness ${command.join(" ")} failed.`);
    return { stdout: running.stdout, ms: performance.now() - start, peakMiB };
  }

  async startServer(nodeArguments = [CLI_PATH, "serve", "--json"]): Promise<ServerProcess> {
    const running = this.startProcess(nodeArguments);
    const { child, exitCode } = running;
    const findUrl = (): string | undefined => /"url": "(.*?)"/.exec(running.stdout)?.[1];
    await waitUntil("the server to start", async () => findUrl() !== undefined || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`The server exited at startup with code ${child.exitCode}.`);
    const api = new ApiClient(findUrl() as string, this.adminKey);
    const stop = async (): Promise<void> => {
      await api.close();
      child.kill();
      await exitCode;
    };
    return { api, pid: child.pid, stop };
  }

  async remove(): Promise<void> {
    for (const { child } of this.processes) child.kill("SIGKILL");
    await Promise.all(this.processes.map(({ exitCode }) => exitCode));
    if (this.postgresUrl) await runSql(this.postgresUrl, `DROP DATABASE IF EXISTS ${this.databaseName} WITH (FORCE)`);
    rmSync(this.directory, { recursive: true, force: true });
  }
}
