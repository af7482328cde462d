// Sign-in by OpenID Connect. The provider says who a person is, and an administrator gives them their roles.
import { z } from "zod";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { createStringSchema, idSchema, parseOrThrow } from "../../common/validation.js";
import { displayNameSchema } from "../../protocols/lti/schemas.js";
import {
  buildAuthenticationRequest,
  discoverProvider,
  type OidcChecks,
  type OidcIdentity,
  verifyAuthenticationResponse,
} from "../../protocols/openid-connect.js";
import { runTransaction } from "../../store/database/handle.js";
import type { IdentityProviderRecord, StaffRecord } from "../../store/records.js";
import {
  deleteIdentityProvider,
  findIdentityProvider,
  listIdentityProviders,
  upsertIdentityProvider,
} from "../../store/repositories/identity-providers.js";
import {
  applyStaffChanges,
  clearStaffSubjects,
  findStaffMember,
  hasStaffPasswords,
} from "../../store/repositories/staff.js";
import type { App } from "../app.js";
import type { Token } from "../auth/tokens.js";
import { issueStaffToken } from "./staff-tokens.js";
import { emailSchema } from "./staff.js";

const MAX_CLIENT_SECRET_LENGTH = 4_096;

const providerSchema = z.object({
  name: idSchema,
  issuer: idSchema,
  clientId: idSchema,
  clientSecret: createStringSchema(MAX_CLIENT_SECRET_LENGTH).regex(/^[ -~]+$/, "must be printable ASCII"),
});

export interface SignInMethods {
  providers: { id: number; name: string }[];
  hasPasswords: boolean;
}

export async function listSignInMethods({ db }: App): Promise<SignInMethods> {
  const providers = (await listIdentityProviders(db)).map(({ institutionId, name }) => ({ id: institutionId, name }));
  return { providers, hasPasswords: await hasStaffPasswords(db) };
}

export function getIdentityProvider({ db }: App, { institutionId }: Actor): Promise<IdentityProviderRecord | null> {
  return findIdentityProvider(db, institutionId);
}

/** Stores the provider only if its metadata can be read. */
export async function setIdentityProvider(
  app: App,
  { institutionId }: Actor,
  input: z.input<typeof providerSchema>,
): Promise<IdentityProviderRecord> {
  const provider = { ...parseOrThrow(providerSchema, input, "The identity provider"), institutionId };
  await discoverProvider(app, provider);
  return runTransaction(app.db, async (transaction) => {
    // A subject identifies a person only at one issuer, and may be specific to the client.
    const previous = await findIdentityProvider(transaction, institutionId);
    const isSameClient = previous?.issuer === provider.issuer && previous.clientId === provider.clientId;
    if (!isSameClient) await clearStaffSubjects(transaction, institutionId);
    return upsertIdentityProvider(transaction, provider);
  });
}

export function removeIdentityProvider({ db }: App, { institutionId }: Actor): Promise<boolean> {
  return deleteIdentityProvider(db, institutionId);
}

async function discoverInstitutionProvider(app: App, institutionId: number): ReturnType<typeof discoverProvider> {
  const provider = await findIdentityProvider(app.db, institutionId);
  if (!provider) throw new ApiError("NOT_FOUND", "This identity provider is no longer set up.");
  return discoverProvider(app, provider);
}

export async function startProviderSignIn(
  app: App,
  institutionId: number,
  redirectUri: string,
): Promise<{ url: string; checks: OidcChecks }> {
  return buildAuthenticationRequest(await discoverInstitutionProvider(app, institutionId), redirectUri);
}

/** The email address is matched only at the first sign-in, since it may later be given to another person. */
async function resolveStaffMember({ db }: App, institutionId: number, identity: OidcIdentity): Promise<StaffRecord> {
  const subject = parseOrThrow(idSchema, identity.subject, "The identity provider's `sub` claim");
  const known = await findStaffMember(db, institutionId, { subject });
  if (known) return known;
  const email = emailSchema.safeParse(identity.email).data;
  if (!email)
    throw new ApiError("FORBIDDEN", "Your identity provider gave no verified email address. Tell your administrator.");
  const member = await findStaffMember(db, institutionId, { email });
  if (!member || member.subject !== null) {
    throw new ApiError("FORBIDDEN", `This account isn't on the staff list. Ask your administrator to add ${email}.`);
  }
  // Without a password, closing the account at the provider ends the person's access.
  await applyStaffChanges(db, member.id, { subject, passwordHash: null });
  return member;
}

export async function completeProviderSignIn(
  app: App,
  institutionId: number,
  responseUrl: URL,
  checks: OidcChecks,
): Promise<Token> {
  const identity = await verifyAuthenticationResponse(
    await discoverInstitutionProvider(app, institutionId),
    responseUrl,
    checks,
  );
  const member = await resolveStaffMember(app, institutionId, identity);
  const name = displayNameSchema.parse(identity.name) ?? member.name;
  await applyStaffChanges(app.db, member.id, { name });
  return issueStaffToken(app, { ...member, name }, "identity provider");
}
