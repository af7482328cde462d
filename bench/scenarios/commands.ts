import { join } from "node:path";
import type { Deployment } from "../harness/deployment.js";
import type { Figure } from "../harness/figures.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext } from "../harness/benchmark-context.js";

/** Each command is a new process alongside a running server, so it starts with cold caches. */
export async function* measureCommands(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite } = context.sizes;
  for (const userCount of [smallSite, largeSite]) {
    const server = await context.getSeededServer(userCount);
    const { deployment } = server;
    const [{ id }] = await server.ingestProbes(1, PROBE_KEYSTROKE_COUNT);
    const baseline = { name: "--help", value: (await deployment.runCommand("--help")).ms };
    const backupPath = join(deployment.directory, "backup");
    const runs: [Deployment, ...string[]][] = [
      [deployment, "authorship", id],
      [deployment, "export", "events", "--output", join(deployment.directory, "events.csv")],
      [deployment, "rebuild"],
      [deployment, "backup", backupPath],
      [await context.createDeployment(), "restore", backupPath],
    ];
    for (const [target, ...command] of runs) {
      const { ms } = await target.runCommand(...command);
      yield { work: `keywitness ${command[0]}, ${userCount} users`, value: ms, unit: "ms", baseline };
    }
  }
}
