import { type Database, getClient } from "../database/client.js";
import type { InvitationRecord } from "../lti-records.js";

export async function insertInvitation(db: Database, invitation: InvitationRecord): Promise<void> {
  await getClient(db).ltiInvitation.create({ data: invitation });
}

/** Deletes an unexpired invitation and returns it. Of concurrent calls for one invitation, all but one return null. */
export async function consumeInvitation(db: Database, secretHash: string): Promise<InvitationRecord | null> {
  const where = { secretHash, expiresAt: { gt: new Date() } };
  const invitation = await getClient(db).ltiInvitation.findFirst({ where });
  if (!invitation) return null;
  const { count } = await getClient(db).ltiInvitation.deleteMany({ where });
  return count > 0 ? invitation : null;
}

export async function deleteExpiredInvitations(db: Database): Promise<void> {
  await getClient(db).ltiInvitation.deleteMany({ where: { expiresAt: { lte: new Date() } } });
}
