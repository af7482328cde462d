// The plain implementation of the paper, in a separate process so that its memory can be measured.
import { DEFAULT_CONTEXT_TREE_OPTIONS as OPTIONS } from "../../src/engine/context-tree/parameters.js";
import type { WordInstance } from "../../src/engine/context-tree/words.js";
import { buildPlainModel, comparePlainModels, type PlainModel } from "../../test/support/engine/plain-context-tree.js";

export type PlainTreesRequest = { enroll: WordInstance[] } | { compare: WordInstance[] } | { collectGarbage: true };

const models: PlainModel[] = [];

function handleRequest(request: PlainTreesRequest): object {
  if ("compare" in request) {
    const start = performance.now();
    const comparisons = comparePlainModels(request.compare, models, OPTIONS);
    return { ms: performance.now() - start, comparisons };
  }
  if ("enroll" in request) models.push(buildPlainModel(request.enroll, OPTIONS));
  else gc?.();
  return {};
}

process.on("message", (request: PlainTreesRequest) => process.send?.(handleRequest(request)));
