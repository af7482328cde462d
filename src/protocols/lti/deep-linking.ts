// LTI Deep Linking 2.0: the response that gives the platform a link to a new assignment.
import type { JWTPayload } from "jose";
import { CLAIM, LTI_VERSION } from "./constants.js";
import { ASSIGNMENT_PARAMETER, type DeepLinkingSettings } from "./launch-message.js";
import type { Platform } from "./platform.js";

interface DeepLinkingSelection {
  platform: Platform;
  settings: DeepLinkingSettings;
  assignment: { externalId: string; kind: string; title: string; maximumMark: number };
  launchUrl: string;
  nonce: string;
}

export function buildDeepLinkingClaims(selection: DeepLinkingSelection): JWTPayload {
  const { platform, settings, assignment, launchUrl, nonce } = selection;
  const contentItem = {
    type: "ltiResourceLink",
    title: assignment.title,
    url: launchUrl,
    custom: { [ASSIGNMENT_PARAMETER]: assignment.externalId },
    ...(assignment.kind === "WRITING" && {
      lineItem: { label: assignment.title, scoreMaximum: assignment.maximumMark, resourceId: assignment.externalId },
    }),
  };
  return {
    iss: platform.clientId,
    aud: platform.issuer,
    nonce,
    [CLAIM.version]: LTI_VERSION,
    [CLAIM.messageType]: "LtiDeepLinkingResponse",
    [CLAIM.deployment]: settings.deploymentId,
    [CLAIM.contentItems]: [contentItem],
    [CLAIM.data]: settings.data ?? undefined,
  };
}
