// Runs the built CLI on an empty database: the embedded one, or a new one on the PostgreSQL server at TEST_DATABASE_URL.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { resolvePackagePath } from "../../src/common/paths.js";
import { Client } from "./client.js";
import { copyCluster } from "./cluster-template.js";

export const ADMIN_KEY = "admin-key-for-tests";
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** Optimizing the WebAssembly of PGlite and Prisma costs more CPU time than it saves in a short-lived process. */
const NODE_FLAGS = ["--liftoff-only"];

export async function runSql(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

export class Installation {
  directory = mkdtempSync(join(tmpdir(), "keywitness-test-"));
  dataDirectory = join(this.directory, "data");
  databaseName = `keywitness_${randomUUID().replaceAll("-", "")}`;
  databaseUrl = "";
  children = [];

  /** `template` is the embedded database's initial state: "migrated", "empty", or null for no data directory. */
  static async create(template = "migrated") {
    const installation = new Installation();
    if (POSTGRES_URL) {
      await runSql(POSTGRES_URL, `CREATE DATABASE ${installation.databaseName}`);
      installation.databaseUrl = Object.assign(new URL(POSTGRES_URL), { pathname: installation.databaseName }).href;
    } else if (template) {
      await copyCluster(template, installation.dataDirectory);
    }
    return installation;
  }

  get env() {
    const settings = {
      DATABASE_URL: this.databaseUrl,
      KEYWITNESS_DATA_DIR: this.dataDirectory,
      KEYWITNESS_ADMIN_KEY: ADMIN_KEY,
    };
    return { ...process.env, HOST: "", PORT: "0", ...settings };
  }

  /** The embedded database has a URL only while a process has it open. */
  get connectionUrl() {
    return this.databaseUrl || readFileSync(join(this.dataDirectory, "connection"), "utf8");
  }

  runSql(text, values = []) {
    return runSql(this.connectionUrl, text, values);
  }

  spawn(args, env = {}) {
    const child = spawn(process.execPath, [...NODE_FLAGS, resolvePackagePath("dist/cli/main.js"), ...args], {
      env: { ...this.env, ...env },
    });
    const handle = {
      child,
      stdout: "",
      stderr: "",
      exited: once(child, "close").then(([code]) => code),
      async stop(signal = "SIGTERM") {
        child.kill(signal);
        return handle.exited;
      },
    };
    child.stdout.on("data", (chunk) => (handle.stdout += chunk));
    child.stderr.on("data", (chunk) => (handle.stderr += chunk));
    this.children.push(handle);
    return handle;
  }

  async run(args, env = {}) {
    const handle = this.spawn(args, env);
    return { code: await handle.exited, stdout: handle.stdout, stderr: handle.stderr };
  }

  async runJson(args) {
    const { code, stdout, stderr } = await this.run([...args, "--json"]);
    if (code !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  async serve(env = {}, command = "serve") {
    const handle = this.spawn([command, "--json"], env);
    while (!handle.stdout.endsWith("\n}\n")) {
      if (handle.child.exitCode !== null) throw new Error(`The server stopped: ${handle.stderr}`);
      await sleep(20);
    }
    const started = JSON.parse(handle.stdout);
    return Object.assign(handle, started, { admin: new Client(started.url, started.adminKey ?? ADMIN_KEY) });
  }

  async remove() {
    await Promise.all(this.children.map((handle) => handle.stop("SIGKILL")));
    if (this.databaseUrl) await runSql(POSTGRES_URL, `DROP DATABASE ${this.databaseName} WITH (FORCE)`);
    rmSync(this.directory, { recursive: true, force: true });
  }
}

/** Starts one server for a test file. The returned object's fields are set before the first test. */
export function useServer(env = {}) {
  const fixture = { installation: null, server: null, admin: null };
  beforeAll(async () => {
    fixture.installation = await Installation.create();

    fixture.server = await fixture.installation.serve(env);
    fixture.admin = fixture.server.admin;
  });
  afterAll(() => fixture.installation.remove());
  return fixture;
}

/** Starts the demo for a test file. The returned object's fields are set before the first test. */
export function useDemo() {
  const demo = {};
  let installation;
  beforeAll(async () => {
    installation = await Installation.create(null);
    Object.assign(demo, await installation.serve({}, "demo"));
  });
  afterAll(async () => {
    // The demo deletes its temporary data on SIGTERM, but not on SIGKILL.
    await demo.stop?.();
    await installation.remove();
  });
  return demo;
}
