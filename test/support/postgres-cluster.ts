import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createServerDirectory, findFreePort, getServerAccount } from "./programs.js";

/** Debian and Ubuntu install each PostgreSQL version in a subdirectory of this one. */
const VERSIONS_DIRECTORY = "/usr/lib/postgresql";
const binDirectory = (existsSync(VERSIONS_DIRECTORY) ? readdirSync(VERSIONS_DIRECTORY) : [])
  .map((version) => join(VERSIONS_DIRECTORY, version, "bin"))
  .findLast((directory) => existsSync(join(directory, "initdb")));

export const POSTGRES_PROGRAMS = { PostgreSQL: binDirectory };

/** Creates a private cluster to configure or stop, since other tests may be using the one at TEST_DATABASE_URL. */
export async function createCluster() {
  const [directory, port] = [createServerDirectory(), await findFreePort()];
  const options = { ...getServerAccount(), cwd: directory };
  const runProgram = (program, ...args) =>
    promisify(execFile)(join(binDirectory, program), ["-D", directory, ...args], options);
  await runProgram("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync");
  return {
    directory,
    port,
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start: (flags = "") => runProgram("pg_ctl", "-l", "log", "-o", `-p ${port} -h 127.0.0.1 -k '' ${flags}`, "start"),
    stop: (mode) => runProgram("pg_ctl", "-m", mode, "stop"),
  };
}
