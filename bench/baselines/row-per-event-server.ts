// The built server with one change: `ingestEvents` stores one row per event with Prisma's `createMany`. Authentication,
// HTTP and GraphQL handling, the database and durability are those of the product.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import type { Context } from "../../src/resolvers/context.js";
import type { BatchUpload } from "../../src/services/ingest/ingest-batch.js";
import { getClient } from "../../src/store/database/client.js";

interface RowClient {
  eventRow: { createMany(rowClient: { data: object[] }): Promise<unknown> };
}

/** Imports a module that exists only after a build. The type argument supplies the types of its source. */
const importBuiltModule = <Module>(path: string): Promise<Module> => import(new URL(path, import.meta.url).href);
const { serveUntilStopped } =
  await importBuiltModule<typeof import("../../src/cli/serve.js")>("../../dist/cli/serve.js");
const { schema } = await importBuiltModule<typeof import("../../src/resolvers/index.js")>(
  "../../dist/resolvers/index.js",
);
const { readSettings } =
  await importBuiltModule<typeof import("../../src/common/config.js")>("../../dist/common/config.js");
const { PrismaClient } = await importBuiltModule<{ PrismaClient: new (options: object) => RowClient }>(
  "generated/client.ts",
);

const settings = readSettings();
let rowClient: RowClient;
const field = schema.getMutationType()?.getFields().ingestEvents;
const originalResolver = field?.resolve;
if (!field || !originalResolver) throw new Error("The schema has no ingestEvents.");

field.resolve = async (root, args: { input: BatchUpload }, context: Context, info) => {
  const { sessionId: externalId, batch, events } = args.input;
  const institutionId_externalId = { institutionId: context.actor.institutionId, externalId };
  const session = await getClient(context.app.db).session.findUnique({
    where: { institutionId_externalId },
    select: { id: true },
  });
  // A session's first batch creates the session and is not timed.
  if (!session) return originalResolver(root, args, context, info);
  await rowClient.eventRow.createMany({
    data: events.map((event, eventIndex) => ({ ...event, sessionId: session.id, batch, eventIndex })),
  });
  return { duplicate: false, late: false };
};

await serveUntilStopped(settings, async ({ url }) => {
  // The embedded database has a URL only after the server has started.
  const connectionString = settings.databaseUrl ?? readFileSync(join(settings.dataDirectory, "connection"), "utf8");
  rowClient = new PrismaClient({ adapter: new PrismaPg({ connectionString, idleTimeoutMillis: 1_000 }) });
  console.log(JSON.stringify({ url }, null, 2));
});
