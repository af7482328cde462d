// Limits on a query's size. They are checked before validation, whose time is quadratic in that size.
import { type DocumentNode, GraphQLError, Kind, parse, type ParseOptions, type SelectionSetNode } from "graphql";
import { LRUCache } from "lru-cache";
import { ApiError } from "../common/errors.js";
import { LIMITS } from "../common/limits.js";

const acceptedQueries = new LRUCache<string, true>({
  maxSize: 2 ** 22,
  sizeCalculation: (_value, query) => query.length + 1,
});

function createLimitError(limit: number, unit: string, advice = ""): ApiError {
  return new ApiError("LIMIT_EXCEEDED", `The query has more than ${limit} ${unit}.${advice}`);
}

/** Counts as if every fragment were expanded where it is spread, and throws at the first limit exceeded. */
function checkDocument({ definitions }: DocumentNode): void {
  const { depth: maxDepth, selections: maxSelectionCount, aliases: maxAliasCount } = LIMITS.query;
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const fragmentsByName = new Map(fragments.map((fragment) => [fragment.name.value, fragment]));
  const spreadNames = new Set<string>();
  let selectionCount = 0;
  let aliasCount = 0;

  const visitSelections = ({ selections }: SelectionSetNode, depth: number): void => {
    if (depth > maxDepth) throw createLimitError(maxDepth, "levels");
    for (const selection of selections) {
      const isField = selection.kind === Kind.FIELD;
      const isSpread = selection.kind === Kind.FRAGMENT_SPREAD;
      if (++selectionCount > maxSelectionCount) throw createLimitError(maxSelectionCount, "fields and fragments");
      if (isField && selection.alias && ++aliasCount > maxAliasCount) throw createLimitError(maxAliasCount, "aliases");
      if (isSpread) spreadNames.add(selection.name.value);
      const children = (isSpread ? fragmentsByName.get(selection.name.value) : selection)?.selectionSet;
      if (children) visitSelections(children, isField ? depth + 1 : depth);
    }
  };

  for (const node of definitions) if (node.kind === Kind.OPERATION_DEFINITION) visitSelections(node.selectionSet, 1);
  // Validation also traverses unused fragments and those with a duplicate name.
  for (const fragment of fragments) {
    const name = fragment.name.value;
    if (!spreadNames.has(name) || fragmentsByName.get(name) !== fragment) visitSelections(fragment.selectionSet, 1);
  }
}

/** Throws a `GraphQLError` for a syntax error, and an `ApiError` if the query exceeds a limit. */
export function parseQueryWithinLimits(query: string, options: ParseOptions = {}): DocumentNode {
  try {
    const document = parse(query, { ...options, maxTokens: LIMITS.query.tokens });
    checkDocument(document);
    return document;
  } catch (error) {
    // The parser is recursive, so a deeply nested query overflows the stack.
    if (error instanceof RangeError) throw createLimitError(LIMITS.query.depth, "levels");
    if (error instanceof GraphQLError && error.message.includes("Parsing aborted")) {
      throw createLimitError(LIMITS.query.tokens, "tokens", " Send events as variables.");
    }
    throw error;
  }
}

/** Throws only if `query` exceeds a limit. Apollo reports a missing query or a syntax error itself. */
export function checkQueryLimits(query: unknown): void {
  if (typeof query !== "string" || acceptedQueries.get(query)) return;
  try {
    parseQueryWithinLimits(query, { noLocation: true });
    acceptedQueries.set(query, true);
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
  }
}
