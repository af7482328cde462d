import { type Actor, UNCONFINED } from "../../common/actor.js";
import type { StaffRecord } from "../../store/records.js";
import { applyStaffChanges } from "../../store/repositories/staff.js";
import type { App } from "../app.js";
import { issueToken, SIGN_IN_LIFETIME_SECONDS, type Token } from "../auth/tokens.js";
import { recordAudit } from "../privacy/audit-log.js";

/** It has no scopes: `authenticateCaller` adds those of a role. */
export function createStaffActor({ id, name, institutionId }: StaffRecord): Actor {
  return { id, name, institutionId, scopes: [], ...UNCONFINED };
}

/** Signs in a staff member who has been authenticated by `method`. */
export async function issueStaffToken(
  app: App,
  member: StaffRecord,
  method: "password" | "identity provider",
): Promise<Token> {
  const actor = createStaffActor(member);
  await applyStaffChanges(app.db, member.id, { lastSignInAt: new Date() });
  await recordAudit(app.db, actor, "SIGNED_IN", { detail: method });
  return issueToken(app, actor, SIGN_IN_LIFETIME_SECONDS, { staffId: member.id });
}
