import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { mapFileError } from "./text-file.js";

export interface ListedFile {
  path: string;
  byteCount: number;
  /** True if the path was passed to `listFiles`; false if the file was found in a directory. */
  isExplicit: boolean;
}

/** Sorts `essay-2` before `essay-10`. The order matters because sessions imported later count as newer. */
const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** Lists the files at `paths` recursively, without duplicates. Hidden directory entries are skipped. */
export async function listFiles(paths: readonly string[]): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  const visitedPaths = new Set<string>();
  const visitPath = async (path: string, isExplicit: boolean): Promise<void> => {
    const stats = await stat(path);
    const realPath = await realpath(path).catch(() => path);
    if (visitedPaths.has(realPath)) return;
    visitedPaths.add(realPath);
    if (!stats.isDirectory()) return void files.push({ path, byteCount: stats.size, isExplicit });
    const names = (await readdir(path)).filter((name) => !name.startsWith(".")).sort(NATURAL_ORDER.compare);
    for (const name of names) {
      // An inaccessible entry is still listed, so that reading it reports the error.
      const childPath = join(path, name);
      await visitPath(childPath, false).catch(() => files.push({ path: childPath, byteCount: 0, isExplicit: false }));
    }
  };
  for (const path of paths)
    await visitPath(path, true).catch((error: unknown) => Promise.reject(mapFileError(path, error)));
  return files;
}
