import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { launchedAssignmentId, launchToken } from "../api/client.js";
import { signOut } from "../api/sign-in.js";
import { useViewer } from "../api/viewer.js";
import { ActionButton } from "../components/ActionButton.js";
import { Tabs } from "../components/Tabs.js";
import { formatRole } from "../messages/labels.js";
import { Brand } from "./Brand.js";
import { buildHref, useRoute } from "./route.js";

export function TopBar({ onSignedOut }: { onSignedOut(): void }): VNode {
  const { name, roles, can, courseId, userId, sessionId } = useViewer();
  const signOutAction = useAction(() => signOut().then(onSignedOut));
  const links: Record<string, string> =
    (courseId ?? userId ?? sessionId)
      ? { Home: launchedAssignmentId && courseId ? buildHref("courses", courseId) : buildHref() }
      : { Courses: buildHref(), "All sessions": buildHref("sessions") };
  if (can.runTrial) links["Try it"] = buildHref("try");
  if (can.administer) links.Administration = buildHref("admin");
  const isAdminPage = useRoute().path[0] === "admin";
  return (
    <header class="top-bar screen-only">
      <Brand />
      {can.browse && <Tabs label="Main" links={links} currentHref={isAdminPage ? links.Administration : undefined} />}
      <div class="row account">
        {roles.length > 1 && (
          <select
            aria-label="Role"
            value={roles.find(({ current }) => current)?.id}
            onChange={(event) => location.assign(`/?${new URLSearchParams({ role: event.currentTarget.value })}`)}
          >
            {roles.map((role) => (
              <option key={role.id} value={role.id}>
                {formatRole(role)}
              </option>
            ))}
          </select>
        )}
        <span class="muted small">{name}</span>
        {!launchToken && (
          <ActionButton action={signOutAction} class="quiet">
            Sign out
          </ActionButton>
        )}
      </div>
    </header>
  );
}
