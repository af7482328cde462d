import { readFileSync } from "node:fs";
import { buildSchema, isEnumType, isSpecifiedScalarType, lexicographicSortSchema, printSchema } from "graphql";
import { resolvePackagePath } from "../../src/common/paths.js";
import { schema } from "../../src/resolvers/index.js";
import { enforceAccess } from "../../src/resolvers/middleware/enforce-access.js";

test("every type, field, argument and enum value has a description", () => {
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !type.name.startsWith("__") && !isSpecifiedScalarType(type),
  );
  const undescribed = types.flatMap((type) => {
    const members = isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? {});
    const describableTypes = ["Query", "Mutation", "Subscription"].includes(type.name) ? [] : [type];
    const parts = [...describableTypes, ...members, ...members.flatMap(({ args = [] }) => args)];
    return parts
      .filter(({ description }) => !description || description.startsWith("undefined"))
      .map(({ name }) => `${type.name}.${name}`);
  });
  expect(undescribed).toEqual([]);
});

test("enforceAccess throws for a field without an access rule", () => {
  expect(() => enforceAccess(buildSchema("type Query { secret: String }"))).toThrow("Query.secret has no access rule");
});

test("schema.graphql is current: `npm run schema` writes it", () => {
  expect(readFileSync(resolvePackagePath("schema.graphql"), "utf8").trim()).toBe(
    printSchema(lexicographicSortSchema(schema)),
  );
});
