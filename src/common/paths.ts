import { fileURLToPath } from "node:url";

/** Resolves a path from the package root. This module is two directories deep in both `src` and `dist`. */
export function resolvePackagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
