// LTI Dynamic Registration 1.0: reads a platform's configuration and registers this server as its client.
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import type { OutboundContext } from "../outbound-http.js";
import { CLAIM, SERVICE_SCOPE } from "./constants.js";
import { parseJsonResponse, sendPlatformRequest } from "./platform-requests.js";
import type { Platform } from "./platform.js";
import { ltiIdSchema, secureUrlSchema } from "./schemas.js";
import { getToolUrls } from "./tool-urls.js";

const registrationRequestSchema = z.object({
  openid_configuration: secureUrlSchema,
  registration_token: z
    .string()
    .regex(/^[!-~]*$/)
    .optional(),
});
type RegistrationRequest = z.output<typeof registrationRequestSchema>;

const platformConfigurationSchema = z.object({
  issuer: secureUrlSchema,
  authorization_endpoint: secureUrlSchema,
  registration_endpoint: secureUrlSchema,
  token_endpoint: secureUrlSchema,
  jwks_uri: secureUrlSchema,
  authorization_server: ltiIdSchema.nullish(),
  scopes_supported: z.array(z.string()).nullish(),
});

const registrationResponseSchema = z.object({
  client_id: ltiIdSchema,
  deployment_id: ltiIdSchema.nullish(),
  [CLAIM.toolConfiguration]: z.object({ deployment_id: ltiIdSchema.nullish() }).nullish(),
});

export function parseRegistrationRequest(query: unknown): RegistrationRequest {
  // The usual cause of a failure is that someone opened the link directly.
  const parameterName = "This link is for a platform's dynamic registration form. The request";
  return parseOrThrow(registrationRequestSchema, query, parameterName);
}

function buildToolConfiguration(publicUrl: string, supportedScopes?: string[] | null): object {
  const { loginUrl, launchUrl, jwksUrl } = getToolUrls(publicUrl);
  const scopes = Object.values(SERVICE_SCOPE).filter((scope) => supportedScopes?.includes(scope) ?? true);
  // Canvas shows a tool only in the placements listed here.
  const placements = ["ContentArea", "https://canvas.instructure.com/lti/assignment_selection"];
  return {
    application_type: "web",
    response_types: ["id_token"],
    grant_types: ["implicit", "client_credentials"],
    token_endpoint_auth_method: "private_key_jwt",
    client_name: "Keywitness",
    initiate_login_uri: loginUrl,
    redirect_uris: [launchUrl],
    jwks_uri: jwksUrl,
    scope: scopes.join(" "),
    [CLAIM.toolConfiguration]: {
      domain: new URL(publicUrl).host,
      target_link_uri: launchUrl,
      claims: ["iss", "sub", "name"],
      messages: [{ type: "LtiDeepLinkingRequest", target_link_uri: launchUrl, label: "Keywitness", placements }],
      "https://canvas.instructure.com/lti/privacy_level": "name_only",
    },
  };
}

/**
 * Requires `configurationUrl` to be on the issuer's host or a subdomain of it. Otherwise any site could register as
 * that issuer and sign in as its users.
 */
function checkIssuerHost(configurationUrl: string, issuer: string): void {
  const configurationHost = new URL(configurationUrl).host;
  const issuerHost = new URL(issuer).host;
  if (configurationHost === issuerHost || configurationHost.endsWith(`.${issuerHost}`)) return;
  throw new ApiError(
    "FORBIDDEN",
    `The host of openid_configuration (${configurationHost}) must be that of its issuer (${issuerHost}) or a subdomain.`,
  );
}

export async function registerWithPlatform(
  context: OutboundContext,
  publicUrl: string,
  { openid_configuration: url, registration_token: token }: RegistrationRequest,
): Promise<Platform> {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const endpointName = "The platform's configuration";
  const configurationResponse = await sendPlatformRequest(context, { endpointName, url, headers });
  const configuration = await parseJsonResponse(platformConfigurationSchema, configurationResponse, endpointName);
  checkIssuerHost(url, configuration.issuer);

  const clientResponse = await sendPlatformRequest(context, {
    endpointName: "The platform's registration service",
    url: configuration.registration_endpoint,
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(buildToolConfiguration(publicUrl, configuration.scopes_supported)),
  });
  const client = await parseJsonResponse(registrationResponseSchema, clientResponse, "The platform's registration");
  const deploymentId = client[CLAIM.toolConfiguration]?.deployment_id ?? client.deployment_id;
  return {
    issuer: configuration.issuer,
    clientId: client.client_id,
    deploymentIds: deploymentId ? [deploymentId] : [],
    authUrl: configuration.authorization_endpoint,
    tokenUrl: configuration.token_endpoint,
    tokenAudience: configuration.authorization_server ?? null,
    jwksUrl: configuration.jwks_uri,
  };
}
