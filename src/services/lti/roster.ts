import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, logUnexpectedError } from "../../common/errors.js";
import { logger } from "../../common/logger.js";
import { SERVICE_SCOPE } from "../../protocols/lti/constants.js";
import { formatUserId } from "../../protocols/lti/external-ids.js";
import { fetchRosterMembers, isActiveLearner } from "../../protocols/lti/names-and-roles.js";
import type { App } from "../app.js";
import { syncRoster } from "../courses/roster.js";
import { createLaunchActor } from "./launch-sessions.js";
import { callPlatformService } from "./platform-services.js";
import type { VerifiedLaunch } from "./types.js";

/** How long an instructor's launch waits for the roster. After that, the sync continues in the background. */
const ROSTER_WAIT_TIMEOUT_MS = 3_000;

async function importRoster(app: App, launch: VerifiedLaunch, rosterUrl: string): Promise<void> {
  const { platform, courseId } = launch;
  const allMembers = await fetchRosterMembers(rosterUrl, (request) =>
    callPlatformService(app, platform, SERVICE_SCOPE.roster, request),
  );
  const members = allMembers
    .filter(isActiveLearner)
    .map(({ user_id, name }) => ({ userId: formatUserId(platform.issuer, user_id), name }));
  await syncRoster(app, createLaunchActor(launch, []), { courseId, members });
}

/** Never rejects. If any page of the roster can't be read, it logs the cause and changes nothing. */
export async function refreshRoster(app: App, launch: VerifiedLaunch): Promise<void> {
  if (launch.rosterUrl === null) return;
  const pendingImport = importRoster(app, launch, launch.rosterUrl).catch((error: unknown) => {
    if (!(error instanceof ApiError)) return logUnexpectedError(error);
    logger.warn({ courseId: launch.courseId, cause: error.message }, "roster not synced");
  });
  await Promise.race([pendingImport, sleep(ROSTER_WAIT_TIMEOUT_MS, undefined, { ref: false })]);
}
