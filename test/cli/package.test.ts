import { readFileSync } from "node:fs";
import { resolvePackagePath } from "../../src/common/paths.js";

// The script downloads from outside the registry. npm 11 obeys `allowScripts`, but npm 10 goes by the lockfile alone.
test("the lockfile doesn't tell npm to run Prisma's download", () => {
  const { packages } = JSON.parse(readFileSync(resolvePackagePath("package-lock.json"), "utf8"));
  expect(packages["node_modules/@prisma/engines"]).not.toHaveProperty("hasInstallScript");
});
