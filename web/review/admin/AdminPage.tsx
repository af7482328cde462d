import type { VNode } from "preact";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { Tabs } from "../components/Tabs.js";
import { buildHref } from "../shell/route.js";
import { AuditLog } from "./AuditLog.js";
import { Checklist } from "./Checklist.js";
import { FailedJobs } from "./FailedJobs.js";
import { IdentityProvider } from "./IdentityProvider.js";
import { Integrations } from "./Integrations.js";
import { Keys } from "./Keys.js";
import { People } from "./People.js";
import { Platforms } from "./Platforms.js";
import { Privacy } from "./Privacy.js";
import { Rosters } from "./Rosters.js";
import { Staff } from "./Staff.js";

/** By the last segment of the route. */
const SECTIONS = new Map<string, { label: string; Content(): VNode }>([
  ["", { label: "Checklist", Content: Checklist }],
  ["platforms", { label: "Platforms", Content: Platforms }],
  ["courses", { label: "Courses", Content: Rosters }],
  ["staff", { label: "Staff", Content: Staff }],
  ["sign-in", { label: "Single sign-on", Content: IdentityProvider }],
  ["privacy", { label: "Notice and retention", Content: Privacy }],
  ["people", { label: "People", Content: People }],
  ["keys", { label: "Keys", Content: Keys }],
  ["integrations", { label: "Origins and webhooks", Content: Integrations }],
  ["audit", { label: "Audit log", Content: AuditLog }],
  ["jobs", { label: "Failed jobs", Content: FailedJobs }],
]);

export function AdminPage({ tab = "" }: { tab?: string }): VNode {
  const section = SECTIONS.get(tab);
  if (!section) return <NotFound noun="page" />;
  const links = Object.fromEntries(
    [...SECTIONS].map(([name, { label }]) => [label, name ? buildHref("admin", name) : buildHref("admin")]),
  );
  return (
    <div class="admin">
      <Tabs label="Administration" links={links} />
      <Page title={section.label}>
        <section.Content />
      </Page>
    </div>
  );
}
