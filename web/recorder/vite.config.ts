import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { build, defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;
const output = { outDir: "../../dist/web/recorder", target: "es2022" };

/** Also builds an unminified single-file ES module, for the user's own bundler, and its type declarations. */
const esModulePlugin: Plugin = {
  name: "es-module",
  async writeBundle() {
    await build({
      root,
      configFile: false,
      logLevel: "warn",
      build: {
        ...output,
        emptyOutDir: false,
        minify: false,
        lib: { entry: "index.ts", formats: ["es"], fileName: "index" },
      },
    });
    const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
    execFileSync(process.execPath, [tsc, "--project", root, "--noCheck", "--emitDeclarationOnly"], {
      stdio: "inherit",
    });
  },
};

export default defineConfig({
  root,
  plugins: [esModulePlugin],
  build: {
    ...output,
    emptyOutDir: true,
    lib: { entry: "script.ts", name: "Keywitness", formats: ["iife"], fileName: () => "recorder.js" },
  },
});
