import { rmSync } from "node:fs";
import { Installation } from "../../support/installation.js";
import { createCluster, POSTGRES_PROGRAMS } from "../../support/postgres-cluster.js";
import { describeWithPrograms } from "../../support/programs.js";
import { waitForCurrentResult } from "../../support/wait.js";
import { FaultWorkload } from "../../support/fault-workload.js";

describeWithPrograms("when PostgreSQL becomes unavailable under load", POSTGRES_PROGRAMS, () => {
  const workload = new FaultWorkload();
  let cluster;
  let installation;
  let server;

  beforeAll(async () => {
    cluster = await createCluster();
    await cluster.start();
    installation = Object.assign(new Installation(), { databaseUrl: cluster.url });
    server = await installation.serve();
  });
  afterAll(async () => {
    await server?.stop("SIGKILL");
    await cluster.stop("immediate").finally(() => {
      for (const directory of [cluster.directory, installation.directory]) rmSync(directory, { recursive: true });
    });
  });

  test.each([
    ["is shut down", "fast"],
    ["crashes", "immediate"],
  ])("because it %s, requests fail with TRY_LATER, and succeed again after it restarts", async (_, mode) => {
    workload.start(server.admin);
    await workload.waitForPendingAction("enroll");
    await cluster.stop(mode);
    const failures = await workload.waitForFailures();
    await cluster.start();
    expect(failures.map(({ code }) => code)).toEqual(["TRY_LATER", "TRY_LATER", "TRY_LATER"]);

    await workload.expectConsistentState(server.admin, installation);
    await workload.sendBatch(server.admin);
    await server.admin.ingest({ sessionId: mode, userId: mode, events: [] });
    await server.admin.close(mode);
    expect(await waitForCurrentResult(server.admin, mode)).toEqual({ verdict: "INSUFFICIENT_DATA" });
  });
});
