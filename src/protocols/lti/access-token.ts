// The OAuth 2.0 client credentials grant, which authorizes calls to a platform's services.
import { randomUUID } from "node:crypto";
import type { JWK } from "jose";
import { z } from "zod";
import type { OutboundContext } from "../outbound-http.js";
import { parseJsonResponse, sendPlatformRequest } from "./platform-requests.js";
import type { Platform } from "./platform.js";
import { signJwt } from "./signing.js";

const tokenResponseSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/) });

export async function requestAccessToken(
  context: OutboundContext,
  { clientId, tokenUrl, tokenAudience }: Platform,
  privateKey: JWK,
  scope: string,
): Promise<string> {
  const claims = { iss: clientId, sub: clientId, aud: tokenAudience ?? tokenUrl, jti: randomUUID() };
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
    client_assertion: await signJwt(privateKey, claims),
    scope,
  });
  const response = await sendPlatformRequest(context, {
    endpointName: "The platform's token service",
    url: tokenUrl,
    headers: { "content-type": "application/x-www-form-urlencoded" },
    body: form.toString(),
  });
  return (await parseJsonResponse(tokenResponseSchema, response, "The platform's access token")).access_token;
}
