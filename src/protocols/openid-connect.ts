// The authorization code flow of OpenID Connect, with PKCE, as a confidential client.
import * as oidc from "openid-client";
import type { RequestInit } from "undici";
import { ApiError } from "../common/errors.js";
import { checkTargetUrl, fetchOutbound, type OutboundContext } from "./outbound-http.js";

export interface OidcClient {
  issuer: string;
  clientId: string;
  clientSecret: string;
}

/** The values that bind an authentication response to the browser that requested it. */
export interface OidcChecks {
  state: string;
  nonce: string;
  codeVerifier: string;
}

export interface OidcIdentity {
  subject: string;
  name: string | null;
  /** Null if the provider gives none, or says that it is not verified. */
  email: string | null;
}

/** The library's messages quote no token, unlike the `cause` of its errors. */
function toApiError(error: Error): ApiError {
  if (error.cause instanceof ApiError) return error.cause;
  const oauthCode = "error" in error && typeof error.error === "string" ? ` (${error.error})` : "";
  const detail = error.cause instanceof Error ? `: ${error.cause.message}` : "";
  return new ApiError(
    "BAD_USER_INPUT",
    `The identity provider's response was not accepted: ${error.message}${detail}${oauthCode}.`,
  );
}

/** Uses HTTP Basic authentication, which is the specification's default, only if the provider lacks `client_secret_post`. */
function createClientAuthentication(clientSecret: string): oidc.ClientAuth {
  return (server, ...rest) => {
    const supportsPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (supportsPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...rest);
  };
}

/** Fetches and validates the provider's metadata. */
export async function discoverProvider(
  context: OutboundContext,
  { issuer, clientId, clientSecret }: OidcClient,
): Promise<oidc.Configuration> {
  checkTargetUrl(context, issuer);
  const configuration = await oidc
    .discovery(new URL(issuer), clientId, undefined, createClientAuthentication(clientSecret), {
      [oidc.customFetch]: (url, options) =>
        fetchOutbound(context, url, options as RequestInit) as unknown as Promise<Response>,
      execute: context.settings.allowPrivateTargets ? [oidc.allowInsecureRequests] : [],
    })
    .catch((error: Error) => Promise.reject(toApiError(error)));
  // Any tenant of Microsoft Entra ID could claim a staff member's email address.
  if (configuration.serverMetadata().issuer.includes("{tenantid}")) {
    throw new ApiError("BAD_USER_INPUT", "issuer accepts every tenant. Use the issuer that has your own tenant's ID.");
  }
  return configuration;
}

export async function buildAuthenticationRequest(
  configuration: oidc.Configuration,
  redirectUri: string,
): Promise<{ url: string; checks: OidcChecks }> {
  const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), codeVerifier: oidc.randomPKCECodeVerifier() };
  const url = oidc.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUri,
    scope: "openid email profile",
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.codeVerifier),
    code_challenge_method: "S256",
  });
  return { url: url.href, checks };
}

/** `responseUrl` is the redirect URI with the response's query string. */
export async function verifyAuthenticationResponse(
  configuration: oidc.Configuration,
  responseUrl: URL,
  { state, nonce, codeVerifier }: OidcChecks,
): Promise<OidcIdentity> {
  try {
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: codeVerifier };
    const tokens = await oidc.authorizationCodeGrant(configuration, responseUrl, checks);
    // With `expectedNonce`, the library requires an ID token. A provider may give the other claims only as user info.
    const idClaims = tokens.claims() as oidc.IDToken;
    const claims = idClaims.email
      ? idClaims
      : await oidc.fetchUserInfo(configuration, tokens.access_token, idClaims.sub);
    const isUnverified = String(claims.email_verified) === "false";
    return {
      subject: idClaims.sub,
      name: typeof claims.name === "string" ? claims.name : null,
      email: typeof claims.email === "string" && !isUnverified ? claims.email : null,
    };
  } catch (error) {
    throw toApiError(error as Error);
  }
}
