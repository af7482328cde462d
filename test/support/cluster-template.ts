// Initializing and migrating a PGlite cluster takes most of a server's first start, so tests copy a template.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { resolvePackagePath } from "../../src/common/paths.js";

// `npm ci` deletes this directory, so a template doesn't outlive its version of PGlite or pg-boss.
const CACHE_DIRECTORY = resolvePackagePath("node_modules/.cache/keywitness-tests");

/** For each template, a built module and the statement that creates the cluster in `directory` with it. */
const TEMPLATES = {
  empty: {
    modulePath: "dist/store/embedded/durable-pglite.js",
    statement: "await (await module.openDurablePGlite(`${directory}/database`, console.error)).close();",
  },
  migrated: {
    modulePath: "dist/services/app.js",
    statement: 'await (await module.openApp({ dataDirectory: directory }, "SHARED")).close();',
  },
};

function hashMigrations() {
  const directory = resolvePackagePath("prisma/migrations");
  const hash = createHash("sha256").update(readFileSync(resolvePackagePath("dist/store/job-queue.js")));
  for (const name of readdirSync(directory).filter((name) => /^\d/.test(name)))
    hash.update(readFileSync(join(directory, name, "migration.sql")));
  return hash.digest("hex");
}

async function createTemplate({ modulePath, statement }, templateDirectory) {
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  const directory = mkdtempSync(`${templateDirectory}-`);
  const script = `const directory = process.argv[2]; import(process.argv[1]).then(async (module) => { ${statement} });`;
  await promisify(execFile)(process.execPath, [
    "-e",
    script,
    pathToFileURL(resolvePackagePath(modulePath)).href,
    directory,
  ]);
  // Another Jest worker may have created it in the meantime.
  if (!existsSync(templateDirectory)) renameSync(join(directory, "database"), templateDirectory);
  rmSync(directory, { recursive: true });
}

/** Gives `dataDirectory` a cluster with no tables ("empty"), or with the current tables and no rows ("migrated"). */
export async function copyCluster(templateName, dataDirectory) {
  const templateDirectory = join(CACHE_DIRECTORY, `${templateName}-${hashMigrations()}`);
  if (!existsSync(templateDirectory)) await createTemplate(TEMPLATES[templateName], templateDirectory);
  mkdirSync(dataDirectory, { mode: 0o700 });
  cpSync(templateDirectory, join(dataDirectory, "database"), { recursive: true });
}
