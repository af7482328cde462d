import { mkdirSync } from "node:fs";
import { generateOutput } from "@gql.tada/cli-utils";
import { defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;

/** Generates query types from schema.graphql, so a query that doesn't match the schema fails the type check. */
const schemaTypesPlugin: Plugin = {
  name: "schema-types",
  async buildStart() {
    mkdirSync(`${root}/generated`, { recursive: true });
    await generateOutput({ tsconfig: `${root}/tsconfig.json`, output: `${root}/generated/schema.d.ts`, silent: true });
  },
};

export default defineConfig({
  root,
  base: "/",
  plugins: [schemaTypesPlugin],
  build: { outDir: "../../dist/web/review", emptyOutDir: true },
});
