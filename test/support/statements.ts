import { jest } from "@jest/globals";
import pg from "pg";
import { openApp } from "../../src/services/app.js";
import { readSettings } from "../../src/common/config.js";
import { Client } from "./client.js";
import { ADMIN_KEY } from "./installation.js";

// Apollo loads lru-cache with `require`, and the app with `import`. On Node 24, Jest reports a false cycle if both are
// in one static module graph.
const { startServer } = await import("../../src/server/server.js");

/**
 * Counts the SQL statements that `query` executes before and after `addData` runs. It starts a second server on the
 * installation's database, in this process, where the driver can be spied on.
 */
export async function countStatements(installation, query, addData) {
  const settings = readSettings({ PORT: "0", DATABASE_URL: installation.connectionUrl });
  const app = await openApp(settings, "EXCLUSIVE");
  const server = await startServer(app, settings);
  server.acceptRequests();
  const querySpy = jest.spyOn(pg.Client.prototype, "query");
  const countQueryStatements = async () => {
    querySpy.mockClear();
    await new Client(server.url, ADMIN_KEY).query(query);
    // Exclude the statements that pg-boss runs on its own timers, and those that initialize a connection.
    return querySpy.mock.calls.filter(([sql]) => !/pgboss|date_part|set_config/.test(sql.text ?? sql)).length;
  };
  try {
    const before = await countQueryStatements();
    await addData();
    return { before, after: await countQueryStatements() };
  } finally {
    querySpy.mockRestore();
    await server.close();
    await app.close();
  }
}
