import { parseVerificationResult } from "../../store/codecs/verification-result.js";
import { findSessionWithOutcome } from "../../store/repositories/session-exports.js";
import { findResultStatus, isUpToDate } from "../../store/repositories/result-status.js";
import { findLatestReview, selectReviewInForce } from "../../store/repositories/reviews.js";
import { hasFlaggedEarlierVersion } from "../../store/repositories/versions.js";
import { updateUserResults } from "../recognition/results.js";
import { type ExportTable, ID_COLUMNS } from "./export-sessions.js";

const VERIFICATION_COLUMNS = [
  "verdict",
  "score",
  "reasons",
  "accountedFor",
  "errorRates",
  "passages",
  "engineVersion",
] as const;

/** A row for each closed session, with its stored result and its latest review. */
export const RESULTS_TABLE: ExportTable = {
  name: "results",
  columns: [
    ...ID_COLUMNS,
    ...VERIFICATION_COLUMNS,
    "analyzedAt",
    "current",
    "enrolled",
    "decision",
    "reviewer",
    "note",
    "finding",
    "coverage",
    "reviewedFinding",
    "version",
    "hasFlaggedEarlierVersion",
  ],
  async loadRows(app, session) {
    if (session.closedAt === null) return "open sessions";
    // If no server is running, as after an import, no worker processes the queued analyses.
    const status = await findResultStatus(app.db, session.id);
    if (status && !isUpToDate(status)) await updateUserResults(app, session.userId);
    const analyzedSession = await findSessionWithOutcome(app.db, session.id);
    if (!analyzedSession?.result) return "sessions with no result";
    const { result, enrollment } = analyzedSession;
    const review = selectReviewInForce(await findLatestReview(app.db, session.id));
    const verification = parseVerificationResult(result.verification);
    const row = {
      ...session.externalIds,
      ...Object.fromEntries(VERIFICATION_COLUMNS.map((column) => [column, verification[column]])),
      analyzedAt: result.analyzedAt.toISOString(),
      current: (await findResultStatus(app.db, session.id))?.isResultCurrent ?? false,
      enrolled: enrollment !== null,
      decision: review?.decision,
      reviewer: review?.reviewerName,
      note: review?.note,
      finding: verification.finding,
      coverage: verification.coverage,
      reviewedFinding: review?.finding,
      version: result.versionNumber,
      hasFlaggedEarlierVersion: await hasFlaggedEarlierVersion(app.db, session.id),
    };
    return [row];
  },
};
