// One private cluster, with TLS, a time zone and a date style that aren't the defaults, and PgBouncer in front of it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { loadDump, serveFixture } from "../../support/format-fixtures.js";
import { Installation, runSql } from "../../support/installation.js";
import { createCluster, POSTGRES_PROGRAMS } from "../../support/postgres-cluster.js";
import {
  createCertificate,
  describeWithPrograms,
  findExecutable,
  findFreePort,
  OPENSSL_PATH,
  startProgram,
  writeServerFiles,
} from "../../support/programs.js";
import { ingestEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const PROGRAMS = { ...POSTGRES_PROGRAMS, PgBouncer: findExecutable("pgbouncer"), OpenSSL: OPENSSL_PATH };
const CLUSTER_FLAGS = "-c ssl=on -c fsync=off -c TimeZone=Asia/Kathmandu -c DateStyle=German";

describeWithPrograms("PostgreSQL as institutions run it", PROGRAMS, () => {
  let cluster;
  let pooler;
  let poolerPort;
  let installation;
  let databaseCount = 0;

  beforeAll(async () => {
    cluster = await createCluster();
    const { key, cert } = createCertificate("DNS:database.test");
    writeServerFiles(cluster.directory, { "server.key": key, "server.crt": cert });
    await cluster.start(CLUSTER_FLAGS);
    await runSql(cluster.url, "CREATE ROLE tenant LOGIN");
    poolerPort = await findFreePort();
    pooler = await startProgram(PROGRAMS.PgBouncer, ["pgbouncer.ini"], poolerPort, {
      "users.txt": '"tenant" ""\n',
      "pgbouncer.ini": `
        [databases]
        * = host=127.0.0.1 port=${cluster.port}
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = ${poolerPort}
        unix_socket_dir =
        auth_type = trust
        auth_file = users.txt
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1`,
    });
  });
  afterAll(async () => {
    await pooler?.stop();
    await cluster.stop("immediate").finally(() => rmSync(cluster.directory, { recursive: true }));
  });
  beforeEach(() => (installation = new Installation()));
  afterEach(() => installation.remove());

  /** Creates a database in which `tenant` has only what `setupSql` grants. Returns the settings that connect to it. */
  async function createDatabase(setupSql, { port = cluster.port, parameters = "" } = {}) {
    const name = `database_${++databaseCount}`;
    await runSql(cluster.url, `CREATE DATABASE ${name}`);
    await runSql(
      `postgresql://postgres@127.0.0.1:${cluster.port}/${name}`,
      `REVOKE CREATE ON SCHEMA public FROM PUBLIC; ${setupSql}`,
    );
    return { DATABASE_URL: `postgresql://tenant@127.0.0.1:${port}/${name}?${parameters}` };
  }

  /** Exercises prepared statements, transactions, the job queue, and timestamps from Prisma and from SQL. */
  async function expectWorkingServer(server, databaseUrl) {
    const { admin } = server;
    const startTime = Date.now();
    await ingestEssay(admin, { sessionId: "enrolled", userId: "ada", day: 1 });
    await admin.enroll("enrolled");
    await Promise.all(
      Array.from({ length: 30 }, (_, index) =>
        admin.ingest({ sessionId: `note-${index}`, userId: "ben", events: simulateUniformTyping("hi") }),
      ),
    );
    await admin.close("essay", await ingestEssay(admin, { sessionId: "essay", userId: "ada", day: 2 }));
    expect(await waitForCurrentResult(admin, "essay")).toEqual({ verdict: "MATCH" });
    await admin.query('mutation { eraseUser(userId: "ben") { __typename } }');

    const { session, auditLog } = await admin.query(
      '{ session(id: "essay") { createdAt closedAt } auditLog(first: 1) { nodes { at } } }',
    );
    const [{ storedTime }] = await runSql(
      databaseUrl,
      `SELECT (1000 * extract(epoch FROM "createdAt"))::float8 AS "storedTime" FROM "Session" WHERE "externalId" = 'essay'`,
    );
    const times = [...[session.createdAt, session.closedAt, auditLog.nodes[0].at].map(Date.parse), storedTime];
    expect(times.filter((time) => !(time >= startTime && time <= Date.now()))).toEqual([]);
    const metrics = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${admin.key}` } });
    expect(metrics.status).toBe(200);
    expect(await server.stop()).toBe(0);
    expect(server.stderr).not.toMatch(/"level":"error"|"codes"|SECURITY WARNING/);
  }

  test("times that release 0.1.0 stored in this time zone read as they did, and those from SQL are unchanged", async () => {
    await runSql(cluster.url, "CREATE DATABASE released");
    installation.databaseUrl = `postgresql://postgres@127.0.0.1:${cluster.port}/released`;
    // Like 0.1.0, the first statement gives its UTC time no offset.
    await loadDump(
      installation,
      `UPDATE public."Review" SET "reviewedAt" = '2027-01-05 12:00';
      UPDATE public."Session" SET "createdAt" = '2027-01-05 11:00+00';`,
    );
    const { clients } = await serveFixture(installation).finally(() => (installation.databaseUrl = ""));
    expect(await clients.admin.getSession("mismatch", "createdAt review { reviewedAt }")).toEqual({
      createdAt: "2027-01-05T11:00:00.000Z",
      review: { reviewedAt: "2027-01-05T12:00:00.000Z" },
    });
  });

  test("a role that owns only its schema can serve, back up and restore through PgBouncer", async () => {
    const createSchemaSql = "CREATE SCHEMA AUTHORIZATION tenant";
    const source = await createDatabase(createSchemaSql, { port: poolerPort });
    await expectWorkingServer(await installation.serve(source), source.DATABASE_URL);

    const file = join(installation.directory, "backup.gz");
    const target = await createDatabase(createSchemaSql, { port: poolerPort });
    expect(await installation.run(["backup", file], source)).toMatchObject({ code: 0 });
    expect(await installation.run(["restore", file], target)).toMatchObject({ code: 0 });
    const { stdout } = await installation.run(["authorship", "essay", "--json"], target);
    expect(stdout).toContain('"ada"');
  });

  test("sslmode=require encrypts without verifying, for a role that may create only in public", async () => {
    const settings = await createDatabase("GRANT CREATE ON SCHEMA public TO tenant", { parameters: "sslmode=require" });
    const server = await installation.serve(settings);
    const connections = await runSql(
      cluster.url,
      "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE datname = $1",
      [`database_${databaseCount}`],
    );
    expect(connections).toEqual([{ ssl: true }]);
    await expectWorkingServer(server, settings.DATABASE_URL.replace("require", "disable"));
  });

  test("sslmode=verify-full rejects an unknown certificate, and verify-ca accepts it with sslrootcert", async () => {
    const { DATABASE_URL } = await createDatabase("CREATE SCHEMA AUTHORIZATION tenant");
    const createInstitution = (parameters) =>
      installation.run(["create-institution", "other"], { DATABASE_URL: DATABASE_URL + parameters });
    expect((await createInstitution("sslmode=verify-full")).stderr).toMatch(/self.signed certificate\. .*sslrootcert/);
    const certificatePath = join(cluster.directory, "server.crt");
    expect(await createInstitution(`sslmode=verify-ca&sslrootcert=${certificatePath}`)).toMatchObject({ code: 0 });
  });

  test("a role that can't create tables is told which statement it needs", async () => {
    expect(await installation.run(["serve"], await createDatabase(""))).toMatchObject({
      code: 1,
      stderr:
        "keywitness: The database role tenant can't create tables in the schema public. " +
        'Create a schema for it: CREATE SCHEMA AUTHORIZATION "tenant";\n',
    });
  });
});
