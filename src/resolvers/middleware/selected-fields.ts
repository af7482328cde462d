import { type GraphQLResolveInfo, Kind, visit } from "graphql";

/** The names of all fields nested under the field being resolved, and of those in any fragment of the request. */
export function collectFieldNames({ fieldNodes, fragments }: GraphQLResolveInfo): Set<string> {
  const names = new Set<string>();
  for (const root of [...fieldNodes, ...Object.values(fragments)]) {
    visit(root, { [Kind.FIELD]: ({ name }) => void names.add(name.value) });
  }
  return names;
}
