import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { resolvePackagePath } from "../../../src/common/paths.js";
import { Installation } from "../../support/installation.js";

let installation;
let url;

beforeAll(async () => {
  installation = new Installation();
  await installation.serve();
  url = installation.connectionUrl;
  await installation.runSql("CREATE TABLE scratch (n int)");
});
afterAll(() => installation.remove());

async function connectClient(connectionString = url) {
  const client = new pg.Client(connectionString).on("error", () => {});
  await client.connect();
  return client;
}

test("a second server on the same data directory fails to start", async () => {
  const { code, stderr } = await installation.run(["serve"]);
  expect(code).toBe(1);
  expect(stderr).toContain(`Another Keywitness process holds ${installation.dataDirectory}.`);
});

test("only the data directory's owner can connect", async () => {
  expect(statSync(installation.dataDirectory).mode & 0o077).toBe(0);
  expect(statSync(join(installation.dataDirectory, "connection")).mode & 0o077).toBe(0);
  await expect(connectClient(Object.assign(new URL(url), { username: "postgres" }).href)).rejects.toThrow(
    "Connection terminated",
  );
});

test("after SQL errors, each query still receives its own reply", async () => {
  const clients = await Promise.all([connectClient(), connectClient(), connectClient()]);
  const results = await Promise.all(
    clients.map(async (client) => {
      const clientResults = [];
      for (let n = 0; n < 30; n++) {
        const query =
          n % 2
            ? client.query("SELECT 60 / ($1::int % 3) + $1 AS n", [n])
            : client.query(`SELECT 60 / (${n} % 3) + ${n} AS n`);
        clientResults.push(
          await query.then(
            ({ rows }) => rows[0].n,
            ({ code }) => code,
          ),
        );
      }
      await client.end();
      return clientResults;
    }),
  );
  const expected = Array.from({ length: 30 }, (_, n) => (n % 3 ? 60 / (n % 3) + n : "22012"));
  expect(results).toEqual([expected, expected, expected]);
});

test("connections prepare statements of the same name, and one that failed to parse can be prepared later", async () => {
  const clients = await Promise.all([connectClient(), connectClient(), connectClient()]);
  const statement = { name: "sum", text: "SELECT count(*)::int + $1 AS n FROM later" };
  await expect(clients[0].query({ ...statement, values: [0] })).rejects.toMatchObject({ code: "42P01" });
  await installation.runSql("CREATE TABLE later ()");
  const results = await Promise.all(
    [...clients, ...clients].map((client, n) => client.query({ ...statement, values: [n] })),
  );
  expect(results.map(({ rows }) => rows[0].n)).toEqual([0, 1, 2, 3, 4, 5]);
  await Promise.all(clients.map((client) => client.end()));
});

test("an open transaction is invisible to other connections, and is rolled back if its connection drops", async () => {
  const writer = await connectClient();
  await writer.query("BEGIN; INSERT INTO scratch VALUES (1)");
  const concurrentRead = installation.runSql("SELECT * FROM scratch");
  await writer.query("INSERT INTO scratch VALUES (2)");
  writer.connection.stream.destroy();
  expect(await concurrentRead).toEqual([]);
});

test("a COMMIT that fails is reported", async () => {
  await installation.runSql("CREATE TABLE deferred_unique (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
  const client = await connectClient();
  await client.query("BEGIN; INSERT INTO deferred_unique VALUES (1), (1)");
  await expect(client.query("COMMIT")).rejects.toMatchObject({ code: "23505" });
  await client.end();
});

test("each commit is synced to the disk", () => {
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    let syncCount = 0;
    const { fsyncSync } = fs;
    fs.fsyncSync = (descriptor) => (syncCount++, fsyncSync(descriptor));
    syncBuiltinESMExports();
    const { openDurablePGlite } = await import(process.argv[1]);
    const database = await openDurablePGlite(process.argv[2]);
    await database.exec("CREATE TABLE t (n int)");
    syncCount = 0;
    for (let n = 0; n < 50; n++) await database.exec("INSERT INTO t VALUES (1)");
    console.log(syncCount);
    await database.close();`;
  const paths = [resolvePackagePath("dist/store/embedded/durable-pglite.js"), join(installation.directory, "synced")];
  const syncCount = execFileSync(process.execPath, ["--input-type=module", "--eval", script, ...paths], {
    encoding: "utf8",
  });
  expect(Number(syncCount)).toBeGreaterThanOrEqual(50);
});

test("the server exits if startup fails after the database has opened", async () => {
  const brokenInstallation = new Installation();
  try {
    const server = await brokenInstallation.serve();
    await brokenInstallation.runSql("DROP FUNCTION pgboss.create_queue");
    await server.stop();
    const { code, stderr } = await brokenInstallation.run(["serve"]);
    expect(stderr).toContain("42883");
    expect(code).toBe(1);
  } finally {
    await brokenInstallation.remove();
  }
});
