import type { VNode } from "preact";
import { useAnalysisUpdate } from "../api/analysis-updates.js";
import type { Enum } from "../api/graphql.js";

interface Props {
  sessionId: string;
  state: Enum<"AnalysisState"> | undefined;
  /** True if a stored finding is shown beside this. */
  hasResult: boolean;
}

const LABELS: Partial<Record<Enum<"AnalysisState">, { withResult: string; withoutResult: string }>> = {
  OPEN: { withResult: "", withoutResult: "None yet" },
  PENDING: { withResult: "being updated", withoutResult: "Being analysed" },
  FAILED: {
    withResult: "couldn't be updated: tell your administrator",
    withoutResult: "Couldn't be analysed: tell your administrator",
  },
};

/** Says why a stored finding is missing or outdated, and reloads the view when it no longer is. */
export function AnalysisStatus({ sessionId, state, hasResult }: Props): VNode | null {
  // A result that arrived between the two reads of one request leaves the session up to date, with none to show.
  const shownState = state === "UP_TO_DATE" && !hasResult ? "PENDING" : state;
  useAnalysisUpdate(sessionId, shownState);
  const label = shownState && LABELS[shownState]?.[hasResult ? "withResult" : "withoutResult"];
  return label ? <span class={hasResult ? "muted small" : "muted"}>{label}</span> : null;
}
