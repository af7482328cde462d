// The three messages of an OpenID Connect third-party initiated login, in order.
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import type { Platform } from "./platform.js";
import { ltiIdSchema } from "./schemas.js";

/** Long enough for the user to sign in, if the platform asks them to. */
export const LOGIN_LIFETIME_SECONDS = 600;

const optionalIdSchema = z.union([z.literal("").transform(() => undefined), ltiIdSchema]).optional();

const loginRequestSchema = z.object({
  iss: ltiIdSchema,
  login_hint: z.string(),
  lti_message_hint: z.string().optional(),
  client_id: optionalIdSchema,
  lti_deployment_id: optionalIdSchema,
  lti_storage_target: optionalIdSchema,
});
export type LoginRequest = z.output<typeof loginRequestSchema>;

/** `proof` is not part of OpenID Connect. Keywitness's own page adds it if the browser blocks cookies. */
const authenticationResponseSchema = z.object({
  state: ltiIdSchema,
  id_token: z.string(),
  proof: z.string().optional(),
});
const authenticationErrorSchema = z.object({ error: z.string().regex(/^\w{1,64}$/) });

/** A login that awaits the platform's authentication response. */
export interface PendingLogin {
  platform: Platform;
  state: string;
  nonce: string;
}

export function parseLoginRequest(parameters: unknown): LoginRequest {
  return parseOrThrow(loginRequestSchema, parameters, "The login");
}

export function buildAuthenticationUrl(login: PendingLogin, request: LoginRequest, launchUrl: string): string {
  const url = new URL(login.platform.authUrl);
  const parameters = {
    scope: "openid",
    response_type: "id_token",
    response_mode: "form_post",
    prompt: "none",
    client_id: login.platform.clientId,
    redirect_uri: launchUrl,
    login_hint: request.login_hint,
    lti_message_hint: request.lti_message_hint,
    state: login.state,
    nonce: login.nonce,
  };
  for (const [name, value] of Object.entries(parameters)) if (value !== undefined) url.searchParams.set(name, value);
  return url.href;
}

export function parseAuthenticationResponse(body: unknown): z.output<typeof authenticationResponseSchema> {
  const { data: failure } = authenticationErrorSchema.safeParse(body);
  if (failure) throw new ApiError("UNAUTHENTICATED", `The platform did not sign you in (${failure.error}).`);
  return parseOrThrow(authenticationResponseSchema, body ?? {}, "The launch");
}
