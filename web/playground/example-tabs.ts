import { findExampleIds, substituteIds } from "./example-ids.js";

const examplesByPath = import.meta.glob<string>("./examples/*.graphql", {
  query: "?raw",
  import: "default",
  eager: true,
});

async function isDemoServer(): Promise<boolean> {
  const response = await fetch("/playground/config.json").catch(() => null);
  return response?.ok ? (await response.json()).isDemo : false;
}

/** The example mutations write to made-up users, so only the demo, whose database is temporary, gets them. */
export async function loadExampleTabs(): Promise<{ query: string }[]> {
  const queries = Object.keys(examplesByPath)
    .sort()
    .map((path) => examplesByPath[path]);
  if (await isDemoServer()) return queries.map((query) => ({ query }));
  const ids = await findExampleIds();
  return queries.filter((query) => !/^mutation\b/m.test(query)).map((query) => ({ query: substituteIds(query, ids) }));
}
