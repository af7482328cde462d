// Type-checks the server, the web apps, the example and the benchmarks, each with its own tsconfig.json.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const projects = [".", ...readdirSync("web").map((app) => `web/${app}`), "examples/forum", "bench"].filter(
  (directory) => existsSync(`${directory}/tsconfig.json`),
);
for (const project of projects) {
  if (spawnSync(process.execPath, [tsc, "--noEmit", "-p", project], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
