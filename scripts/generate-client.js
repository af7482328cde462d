// Generates the Prisma client. Generation does not use Prisma's native schema engine, but the Prisma CLI downloads it
// anyway unless PRISMA_SCHEMA_ENGINE_BINARY is the path of an existing file.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
execFileSync(process.execPath, [prisma, "generate", "--schema", "prisma", "--no-hints"], {
  stdio: ["ignore", "ignore", "inherit"],
  env,
});
