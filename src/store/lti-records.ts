import type { LtiLoginState, LtiPlatform } from "./generated/client.js";

export type { LtiInvitation as InvitationRecord, LtiPlatform as PlatformRecord } from "./generated/client.js";

export interface LoginStateRecord extends LtiLoginState {
  platform: LtiPlatform;
}
