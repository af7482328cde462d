import { LIMITS } from "../../common/limits.js";
import { checkCount } from "../../common/validation.js";
import type { Explanation, Rhythm } from "../../engine/explanation/types.js";
import type { SessionClaim } from "../../workers/tasks/types.js";
import type { App } from "../app.js";

/** The `first` keys, digraphs and words that contribute most to the score, both for and against the claim. */
export function explainClaim(app: App, claim: SessionClaim, first: number): Promise<Explanation | null> {
  checkCount("first", first, LIMITS.pageSize);
  return app.analysis.run("explainSession", { ...claim, first });
}

export function compareClaimRhythm(app: App, claim: SessionClaim): Promise<Rhythm | null> {
  return app.analysis.run("compareSessionRhythm", claim);
}
