import { jest } from "@jest/globals";
import { logger } from "../../../src/common/logger.js";
import { getClient } from "../../../src/store/database/client.js";
import { connectToDatabase } from "../../../src/store/database/connection.js";
import { PREPARED } from "../../../src/store/database/prepared-statements.js";
import { mapTransientError } from "../../../src/store/database/transient-errors.js";
import { getInstitutionById } from "../../../src/store/repositories/institutions.js";
import { findOrCreateStream } from "../../../src/store/repositories/streams.js";
import { useServer } from "../../support/installation.js";

const MISSING_ID = 999;

const fixture = useServer();
let database;
beforeEach(() => (database = connectToDatabase(fixture.installation.connectionUrl)));
afterEach(() => {
  jest.restoreAllMocks();
  return database.close();
});

test("a connection without a pooler prepares the marked statements", async () => {
  const client = getClient(database.db);
  await client.$queryRaw`SELECT 1`;
  const rows = await client.$queryRaw`${PREPARED}
    SELECT count(*)::int FROM pg_prepared_statements WHERE statement LIKE '%pg_prepared_statements%'`;
  expect(rows).toEqual([{ count: 1 }]);
});

test.each([
  ["row", (db) => getInstitutionById(db, MISSING_ID), { model: "Institution" }],
  ["foreign key", (db) => findOrCreateStream(db, MISSING_ID, "SECRET"), { constraint: "Stream_sessionId_fkey" }],
])("a missing %s is reported as missing, and logged once without its values", async (_, runStatement, expected) => {
  const warnSpy = jest.spyOn(logger, "warn").mockImplementation(() => {});
  for (let attempt = 0; attempt < 2; attempt++) {
    const { code, message } = await runStatement(database.db).catch(mapTransientError);
    expect(`${code}: ${message}`).toMatch(/^TRY_LATER: A record that this request needs is missing/);
  }
  expect(warnSpy.mock.calls).toMatchObject([[expected, expect.any(String)]]);
  expect(JSON.stringify(warnSpy.mock.calls)).not.toContain("SECRET");
});
