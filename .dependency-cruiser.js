// The import allowlist, which docs/architecture.md explains. An import in src that no entry allows is an error.

/** In pipeline order. Each stage may import itself and the stages before it. */
const ENGINE_STAGES = [
  "(types|reasons)\\.ts",
  "math/",
  "keystrokes/",
  "composition/",
  "features/",
  "likelihood/",
  "context-tree/",
  "quality/",
  "submitted-typing\\.ts",
  "scoring/",
  "phrase/",
  "attack-detection/",
  "segmentation/",
  "decision/",
  "verify-(session|rhythm)\\.ts",
  "explanation/",
  "monitoring/",
  "enrollment/",
  "simulation/",
  "evaluation/",
  "index\\.ts",
];

/** The engine's constants. A layer that may import them may also import any engine type. */
const ENGINE_DECLARATIONS = "engine.*/(types|parameters|reasons)\\.ts";

/** What each layer may import, besides itself and src/common. */
const LAYERS = {
  cli: ["server/", "services/", "formats/", "engine/evaluation/", ENGINE_DECLARATIONS],
  server: ["resolvers/", "schema/", "services/", "protocols/"],
  resolvers: ["schema/", "services/", ENGINE_DECLARATIONS],
  schema: [ENGINE_DECLARATIONS],
  services: ["workers/", "store/", "engine/", "formats/", "protocols/"],
  workers: ["store/", "engine/"],
  store: [ENGINE_DECLARATIONS],
  formats: ["engine/keystrokes/", ENGINE_DECLARATIONS],
  protocols: [],
  common: [],
};

const DATABASE_PACKAGES = "node_modules/(@types/)?(pg|pg-boss|prisma|@prisma|@electric-sql)/";
const TRANSPORT_PACKAGES = "node_modules/(@types/)?(express|graphql|graphql-ws|type-graphql|@apollo|ws)/";

function matchSourcePaths(patterns) {
  return { path: `^src/(${patterns.join("|")})` };
}

function allowImports(from, to, dependencyTypes) {
  return { from: matchSourcePaths(from), to: { ...matchSourcePaths(to), ...(dependencyTypes && { dependencyTypes }) } };
}

const enginePaths = ENGINE_STAGES.map((stage) => `engine/${stage}`);
const layersWithEngineTypes = Object.keys(LAYERS).filter((layer) => LAYERS[layer].includes(ENGINE_DECLARATIONS));

export default {
  allowedSeverity: "error",
  allowed: [
    ...Object.entries(LAYERS).map(([layer, targets]) =>
      allowImports([`${layer}/`], [`${layer}/`, "common/", ...targets]),
    ),
    ...enginePaths.map((path, index) => allowImports([path], enginePaths.slice(0, index + 1))),
    allowImports(layersWithEngineTypes, ["engine/"], ["type-only"]),
    allowImports(["schema/"], ["services/"], ["type-only"]),
    { from: { path: "^src/" }, to: { pathNot: "^(src|web|test|bench|scripts|examples)/" } },
    { from: { pathNot: "^src/" }, to: {} },
  ],
  forbidden: [
    { name: "no-cycle", from: {}, to: { circular: true } },
    { name: "no-unresolved-import", from: { path: "^src/" }, to: { couldNotResolve: true } },
    {
      name: "database-only-in-store",
      from: { path: "^src/", pathNot: "^src/store/" },
      to: { path: [DATABASE_PACKAGES, "^src/store/generated/", "^src/store/database/client\\.ts"] },
    },
    {
      name: "no-transport-below-resolvers",
      from: { path: "^src/", pathNot: "^src/(server|resolvers|schema)/" },
      to: { path: TRANSPORT_PACKAGES },
    },
    {
      name: "pure-engine",
      from: { path: "^src/engine/" },
      to: { path: "^(node:)?(fs|http|https|net|child_process)(/|$)" },
    },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: ["node_modules", "^src/store/generated/"] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
