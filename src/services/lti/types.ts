import type { LaunchMessage } from "../../protocols/lti/launch-message.js";
import type { PlatformRecord } from "../../store/lti-records.js";

export type { LaunchSessionRecord } from "../../store/coursework-records.js";
export type { PlatformRecord } from "../../store/lti-records.js";

/** A launch message, with the platform whose signature on it was verified. */
export interface VerifiedLaunch extends LaunchMessage {
  platform: PlatformRecord;
  institutionId: number;
}
