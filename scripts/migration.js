// Compares prisma/migrations with the schema in prisma/*.prisma, using Prisma's WebAssembly schema engine.
// With a name it writes the difference as a new migration. Without one it fails if there is any.
// The engine gives no warning of data loss: read the SQL that it writes.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";

const MIGRATIONS_DIRECTORY = "prisma/migrations";

async function startSchemaEngine(files, database) {
  const wasm = readFileSync(new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm")));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  return bindings.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    adapter,
  );
}

/** The SQL that would take a fully migrated database to the schema, or null if it is there already. */
async function findDrift() {
  const database = await PGlite.create();
  const migrationNames = readdirSync(MIGRATIONS_DIRECTORY).filter((name) => /^\d/.test(name));
  for (const migrationName of migrationNames.sort())
    await database.exec(readFileSync(`${MIGRATIONS_DIRECTORY}/${migrationName}/migration.sql`, "utf8"));

  const fileNames = readdirSync("prisma").filter((name) => name.endsWith(".prisma"));
  const files = fileNames.map((path) => ({ path, content: readFileSync(`prisma/${path}`, "utf8") }));
  const engine = await startSchemaEngine(files, database);
  const difference = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  await database.close();
  return difference.exitCode === 0 ? null : difference.stdout;
}

const name = process.argv[2];
const drift = await findDrift();
if (drift === null) {
  console.log("The migrations match the schema.");
} else if (name) {
  const migrationDirectory = `${MIGRATIONS_DIRECTORY}/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  mkdirSync(migrationDirectory);
  writeFileSync(`${migrationDirectory}/migration.sql`, drift);
  console.log(`Wrote ${migrationDirectory}/migration.sql`);
} else {
  console.error(`The schema needs a migration. Run \`npm run migration -- NAME\`.\n\n${drift}`);
  process.exitCode = 1;
}
