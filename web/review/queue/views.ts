import { FINDINGS } from "../../../src/engine/decision/reasons.js";
import type { Enum, SessionFilter } from "../api/graphql.js";
import type { Viewer } from "../api/viewer.js";

interface View {
  label: string;
  /** The heading that the view is listed under. */
  group?: string;
  filter: SessionFilter;
  requiredPermission: keyof Viewer["can"];
}

/** One view for each finding, under the label that the server gives it. */
const FINDING_VIEWS = (Object.keys(FINDINGS) as Enum<"FindingKind">[]).map((kind): [string, View] => [
  kind.toLowerCase(),
  { label: FINDINGS[kind].label, group: "By finding", filter: { findings: [kind] }, requiredPermission: "verify" },
]);

/** The queue's filters, keyed by the value of the query parameter `show`. */
const VIEWS: Record<string, View> = {
  "": { label: "Everything", filter: {}, requiredPermission: "browse" },
  look: { label: "Needs a look", filter: { needsALook: true }, requiredPermission: "verify" },
  revised: {
    label: "Earlier version needed a look",
    filter: { hasFlaggedEarlierVersion: true },
    requiredPermission: "verify",
  },
  reviewed: { label: "Reviewed", filter: { reviewed: true }, requiredPermission: "review" },
  unreviewed: { label: "Not reviewed", filter: { reviewed: false }, requiredPermission: "review" },
  enrolled: { label: "Enrolled", filter: { enrolled: true }, requiredPermission: "browse" },
  open: { label: "Still being written", filter: { closed: false }, requiredPermission: "browse" },
  ...Object.fromEntries(FINDING_VIEWS),
};

export function listPermittedViews(can: Viewer["can"]): Map<string, View> {
  return new Map(Object.entries(VIEWS).filter(([, { requiredPermission }]) => can[requiredPermission]));
}
