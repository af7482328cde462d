import { ApiError } from "./errors.js";
import { LIMITS } from "./limits.js";

/** The unit is the cost of one object in a response: a few microseconds and a few hundred bytes. */
export const QUERY_COSTS = {
  listItem: 1,
  returnedCharacter: 0.01,
  storedEvent: 0.1,
  storedByte: 0.002,
  analysis: 500,
} as const;

/**
 * Limits the total cost of one request. Costs are charged during execution, because the query's text doesn't
 * determine them: three nested pages of 50 may return a dozen rows or 100,000.
 */
export class QueryBudget {
  private remainingCost: number = LIMITS.query.cost;

  chargeCost(cost: number): void {
    this.remainingCost -= cost;
    if (this.remainingCost >= 0) return;
    throw new ApiError(
      "LIMIT_EXCEEDED",
      `The query's cost exceeds the limit of ${LIMITS.query.cost}. Request smaller pages or fewer fields.`,
    );
  }
}
