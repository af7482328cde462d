import { existsSync } from "node:fs";
import { join } from "node:path";
import { Installation, POSTGRES_URL } from "../../support/installation.js";
import { waitUntil } from "../../support/wait.js";

let installation;
beforeEach(async () => {
  installation = await Installation.create(null);
});
afterEach(() => installation.remove());

test("the first start succeeds, even after kill -9 during the creation of the embedded database", async () => {
  if (!POSTGRES_URL) {
    const interrupted = installation.spawn(["serve"]);
    await waitUntil(() => existsSync(join(installation.dataDirectory, "database.new")));
    await interrupted.stop("SIGKILL");
  }
  const server = await installation.serve();
  expect(await server.admin.ingest({ sessionId: "s", userId: "eli", events: [] })).toMatchObject({ duplicate: false });
});

test("a database from a newer release is rejected", async () => {
  const server = await installation.serve();
  await installation.runSql(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'y', '2999_future')",
  );
  expect(await server.stop()).toBe(0);
  const { code, stderr } = await installation.run(["serve"]);
  expect(code).toBe(1);
  expect(stderr).toContain("The database has migration 2999_future, which this release doesn't know.");
});
