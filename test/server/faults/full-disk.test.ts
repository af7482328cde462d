import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { Installation, POSTGRES_URL } from "../../support/installation.js";
import { FaultWorkload } from "../../support/fault-workload.js";

const DISK_BYTES = 100 * 2 ** 20;
const FATAL_MESSAGE = /keywitness: The embedded database in .* stopped: .*No space left on device.* has free space/;

const mountPoint = mkdtempSync(join(tmpdir(), "keywitness-disk-"));
const fillerPath = join(mountPoint, "filler");
// Mounting requires root on Linux. The tests use only the embedded database, so a PostgreSQL run skips them.
const isMounted =
  !POSTGRES_URL && spawnSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "tmpfs", mountPoint]).status === 0;
if (!isMounted) rmSync(mountPoint, { recursive: true });

const fillDisk = () => expect(() => writeFileSync(fillerPath, Buffer.alloc(DISK_BYTES + 1))).toThrow("ENOSPC");
const clearFiller = () => rmSync(fillerPath, { force: true });

(isMounted ? describe : describe.skip)("when the embedded database's disk is full", () => {
  let workload;
  let installation;

  beforeEach(() => {
    workload = new FaultWorkload();
    installation = Object.assign(new Installation(), { dataDirectory: join(mountPoint, "data") });
  });
  afterEach(async () => {
    await installation.remove();
    clearFiller();
    rmSync(installation.dataDirectory, { recursive: true, force: true });
  });
  afterAll(() => {
    execFileSync("umount", [mountPoint]);
    rmSync(mountPoint, { recursive: true });
  });

  test("the first start fails and reports the cause, and the next start succeeds once there is free space", async () => {
    fillDisk();
    const { code, stderr } = await installation.run(["serve"]);
    expect(stderr).toMatch(FATAL_MESSAGE);
    expect(code).toBe(1);
    clearFiller();
    const { admin } = await installation.serve();
    await workload.sendBatch(admin);
  });

  test("writes are rejected, reads continue, and writes resume once there is free space", async () => {
    const { admin } = await installation.serve();
    await workload.sendBatch(admin);
    fillDisk();
    workload.start(admin);
    for (const { code, message } of await workload.waitForFailures()) {
      expect(`${code}: ${message}`).toBe(
        "TRY_LATER: The database's disk is full. Retry after disk space has been freed.",
      );
    }
    expect(await admin.getSession("long", "batchCount")).toEqual({ batchCount: workload.acknowledgedBatchCount });
    clearFiller();
    await workload.sendBatch(admin);
    await workload.expectConsistentState(admin, installation);
  });

  test("a failed checkpoint stops the server with the cause, and a restart recovers all acknowledged writes", async () => {
    const server = await installation.serve();
    workload.start(server.admin);
    await workload.waitForPendingAction("enroll");
    const client = new pg.Client(installation.connectionUrl).on("error", () => {});
    await client.connect();
    fillDisk();
    // The server itself runs a checkpoint every minute.
    await expect(client.query("CHECKPOINT")).rejects.toThrow();
    expect(await server.exited).toBe(1);
    expect(server.stderr).toMatch(FATAL_MESSAGE);
    await workload.waitForFailures();

    clearFiller();
    const { admin } = await installation.serve();
    await workload.expectConsistentState(admin, installation);
    await workload.sendBatch(admin);
  });
});
