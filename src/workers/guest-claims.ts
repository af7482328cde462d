import type { SessionClaim } from "./tasks/types.js";

/**
 * True if the claimed user is from outside the session's course. Their enrollment and other sessions must then have no
 * effect on the output, which the course's key can read.
 */
export function isGuestClaim({ session, userId }: SessionClaim): boolean {
  return session.isGuest && userId === session.userId;
}
