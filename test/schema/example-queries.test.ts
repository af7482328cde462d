// Runs every example query in the playground, the README and the docs against the demo.
import { readdirSync, readFileSync } from "node:fs";
import { resolvePackagePath } from "../../src/common/paths.js";
import { sendSubscription } from "../support/client.js";
import { useDemo } from "../support/installation.js";

const readPackageFile = (path) => readFileSync(resolvePackagePath(path), "utf8");
const listFiles = (directory, extension) =>
  readdirSync(resolvePackagePath(directory))
    .filter((name) => name.endsWith(extension))
    .map((name) => `${directory}/${name}`);

const playgroundQueries = listFiles("web/playground/examples", ".graphql").map((path) => [path, readPackageFile(path)]);
const documentedQueries = ["README.md", ...listFiles("docs", ".md")].flatMap((path) =>
  [...readPackageFile(path).matchAll(/^ *```graphql\r?\n(.*?)^ *```/gms)].map(([, query], index) => [
    `${path}, block ${index + 1}`,
    query,
  ]),
);

/** The paths of the fields that are null or empty wherever they occur. */
function findEmptyFields(values, path = []) {
  const nonEmptyValues = values.flat(Infinity).filter((value) => value !== null && value !== "");
  if (nonEmptyValues.length === 0) return [path.join(".")];
  const objects = nonEmptyValues.filter((value) => typeof value === "object");
  return [...new Set(objects.flatMap(Object.keys))].flatMap((field) =>
    findEmptyFields(
      objects.map((object) => object[field] ?? null),
      [...path, field],
    ),
  );
}

const demo = useDemo();

function runQuery(query) {
  // The demo would post its results to the example URL, and tests must not contact other hosts.
  if (query.includes("createWebhook")) throw new Error("Show createWebhook as inline code, which isn't run.");
  if (/^subscription\b/m.test(query)) return sendSubscription(demo.admin, { query }).then(({ data }) => data);
  return demo.admin.query(query);
}

test("findEmptyFields returns the fields that are empty in every item", () => {
  const data = {
    user: null,
    page: { nodes: [] },
    list: [
      { a: null, b: null, c: 0 },
      { a: false, b: "", c: 0 },
    ],
  };
  expect(findEmptyFields([data])).toEqual(["user", "page.nodes", "list.b"]);
});

test.each(playgroundQueries)("%s returns a value for every selected field", async (_, query) => {
  expect(findEmptyFields([await runQuery(query)])).toEqual([]);
});

// The docs may show a field that is empty for a healthy session, such as `missingBatches`.
test.each(documentedQueries)("%s returns its root fields, nodes and candidates", async (_, query) => {
  const empty = findEmptyFields([await runQuery(query)]);
  expect(empty.filter((path) => !path.includes(".") || /\.(nodes|candidates)$/.test(path))).toEqual([]);
});
