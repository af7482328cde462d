import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { waitUntil } from "./wait.js";

/** Returns, for each of `strings` that is in the data directory's bytes, the relative paths of the files that have it. */
export function searchDataDirectory({ dataDirectory }, strings) {
  const pathsByString = {};
  for (const relativePath of readdirSync(dataDirectory, { recursive: true })) {
    const path = join(dataDirectory, relativePath);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    const bytes = readFileSync(path);
    for (const string of strings) if (bytes.includes(string)) (pathsByString[string] ??= []).push(relativePath);
  }
  return pathsByString;
}

export function waitForScrub(installation) {
  return waitUntil(async () => (await installation.runSql('SELECT FROM "ScrubRequest"')).length === 0);
}
