// The JSON columns of the LTI tables.
import { z } from "zod";

const deepLinkingSettingsSchema = z.object({
  returnUrl: z.string(),
  deploymentId: z.string(),
  data: z.string().nullable(),
});
export type DeepLinkingSettings = z.output<typeof deepLinkingSettingsSchema>;

/** An RSA private key as a JWK. `catchall` keeps the private parameters. */
const privateJwkSchema = z
  .object({ kty: z.string(), n: z.string(), e: z.string(), kid: z.string() })
  .catchall(z.json());
export type PrivateJwk = z.output<typeof privateJwkSchema>;

export function parseDeepLinkingSettings(json: unknown): DeepLinkingSettings | null {
  return json === null ? null : deepLinkingSettingsSchema.parse(json);
}

export function parsePrivateJwk(json: unknown): PrivateJwk {
  return privateJwkSchema.parse(json);
}
