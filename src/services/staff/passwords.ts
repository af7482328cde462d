// Sign-in without an identity provider. A single-use invitation lets a staff member choose a password, or a new one.
import { RateLimiterMemory } from "rate-limiter-flexible";
import { z } from "zod";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { parseOrThrow } from "../../common/validation.js";
import { runTransaction } from "../../store/database/handle.js";
import { deleteCredential } from "../../store/repositories/api-keys.js";
import { applyStaffChanges, deleteStaffCredentials, listStaffWithPassword } from "../../store/repositories/staff.js";
import type { App } from "../app.js";
import { resolveCredential } from "../auth/authenticate.js";
import type { ExpiringLink } from "../auth/secrets.js";
import { issueToken, type Token } from "../auth/tokens.js";
import { hashPassword, verifyPassword } from "./password-hashes.js";
import { createStaffActor, issueStaffToken } from "./staff-tokens.js";
import { emailSchema, getStaffMember } from "./staff.js";

const INVITATION_LIFETIME_SECONDS = 7 * 86_400;

const passwordSchema = z.string().max(LIMITS.passwordLength.max);
const newPasswordSchema = z.object({ password: passwordSchema.min(LIMITS.passwordLength.min) });
const signInSchema = z.object({ email: emailSchema, password: passwordSchema });

/** By email address. Each process counts separately. */
const attemptLimiter = new RateLimiterMemory({
  points: LIMITS.passwordAttempts.attempts,
  duration: 60 * LIMITS.passwordAttempts.minutes,
});

/** Replaces the staff member's earlier invitations. */
export async function createStaffInvitation(app: App, actor: Actor, staffId: string): Promise<ExpiringLink> {
  const member = await getStaffMember(app.db, actor, staffId);
  await deleteStaffCredentials(app.db, staffId, "TICKET");
  const { token, expiresAt } = await issueToken(app, createStaffActor(member), INVITATION_LIFETIME_SECONDS, {
    kind: "TICKET",
    staffId,
  });
  return { url: `${app.settings.publicUrl ?? ""}/#invitation=${token}`, expiresAt };
}

function createUsedInvitationError(): ApiError {
  return new ApiError(
    "UNAUTHENTICATED",
    "This invitation has been used or has expired. Ask your administrator for a new one.",
  );
}

/** Sets the password, ends the staff member's other sign-ins, and signs them in. */
export async function acceptStaffInvitation(app: App, secret: string | undefined, input: unknown): Promise<Token> {
  const caller = await resolveCredential(app, secret).catch((error: unknown) => {
    throw error instanceof ApiError ? createUsedInvitationError() : error;
  });
  if (caller.kind !== "TICKET" || caller.staffId === null) throw createUsedInvitationError();
  const passwordHash = await hashPassword(parseOrThrow(newPasswordSchema, input, "The form").password);
  const member = await getStaffMember(app.db, caller, caller.staffId);
  await runTransaction(app.db, async (transaction) => {
    // Of two concurrent requests with one invitation, only the one that deletes it succeeds.
    if (!(await deleteCredential(transaction, caller.credentialId))) throw createUsedInvitationError();
    await deleteStaffCredentials(transaction, member.id, "TOKEN");
    await applyStaffChanges(transaction, member.id, { passwordHash });
  });
  await attemptLimiter.delete(member.email);
  return issueStaffToken(app, member, "password");
}

/** An unknown address computes no hash, so that anonymous requests can't exhaust the thread pool. */
export async function signInWithPassword(app: App, input: unknown): Promise<Token> {
  const { email, password } = parseOrThrow(signInSchema, input, "The form");
  const members = await listStaffWithPassword(app.db, email);
  if (members.length > 0) {
    await attemptLimiter.consume(email).catch(() => {
      throw new ApiError(
        "FORBIDDEN",
        `There have been too many attempts. Wait ${LIMITS.passwordAttempts.minutes} minutes, then try again.`,
      );
    });
  }
  for (const member of members) {
    if (!member.passwordHash || !(await verifyPassword(password, member.passwordHash))) continue;
    await attemptLimiter.delete(email);
    return issueStaffToken(app, member, "password");
  }
  throw new ApiError(
    "UNAUTHENTICATED",
    "That email address and password don't match. Your administrator can send you a link to choose a new password.",
  );
}
