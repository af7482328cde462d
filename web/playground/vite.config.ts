import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  base: "/playground/",
  // Only ES module workers can split their formatter into a separate chunk, which is never fetched.
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web/playground",
    emptyOutDir: true,
    target: "es2022",
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    // The editor is a single chunk of over 2 MB.
    chunkSizeWarningLimit: 4_000,
    // React libraries contain "use client" directives, which have no effect outside a server framework.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
