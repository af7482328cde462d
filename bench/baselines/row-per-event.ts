import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolvePackagePath } from "../../src/common/paths.js";
import { type IngestRates, measureIngestRates } from "../harness/ingest-rates.js";
import type { BenchmarkContext } from "../harness/benchmark-context.js";

const CREATE_TABLE_SQL = `CREATE TABLE "EventRow" (
  "sessionId" int NOT NULL REFERENCES "Session" ON DELETE CASCADE, batch int NOT NULL, "eventIndex" int NOT NULL,
  type text NOT NULL, time float8 NOT NULL, code text, key text, "keyCode" int, repeat boolean, modifiers text[],
  PRIMARY KEY ("sessionId", batch, "eventIndex"))`;

const ratesByContext = new WeakMap<BenchmarkContext, Promise<IngestRates>>();

function generateClient(): void {
  const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
  const schema = resolvePackagePath("bench/baselines/row-per-event.prisma");
  // As in scripts/generate-client.js, this prevents Prisma from downloading a schema engine that it does not use.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
  execFileSync(process.execPath, [prisma, "generate", "--schema", schema], { env, stdio: "pipe" });
}

async function measureRowPerEventRates(context: BenchmarkContext): Promise<IngestRates> {
  generateClient();
  const deployment = await context.createDeployment();
  const server = await deployment.startServer([
    "--import",
    "tsx",
    resolvePackagePath("bench/baselines/row-per-event-server.ts"),
  ]);
  await deployment.querySql(CREATE_TABLE_SQL);
  const rates = await measureIngestRates(deployment, server, "EventRow", context.sizes.loadSeconds);
  await deployment.remove();
  return rates;
}

/** Returns the baseline of the ingest and import scenarios, measured once per database. */
export function getRowPerEventRates(context: BenchmarkContext): Promise<IngestRates> {
  const rates = ratesByContext.get(context) ?? measureRowPerEventRates(context);
  ratesByContext.set(context, rates);
  return rates;
}
