import { randomUUID } from "node:crypto";
import { exportJWK, generateKeyPair, type JSONWebKeySet, type JWK, type JWTPayload, SignJWT } from "jose";

/** The only algorithm that the LTI Security Framework requires every implementation to support. */
export const SIGNING_ALGORITHM = "RS256";

export async function generatePrivateKey(): Promise<JWK> {
  const { privateKey } = await generateKeyPair(SIGNING_ALGORITHM, { extractable: true });
  return { ...(await exportJWK(privateKey)), kid: randomUUID() };
}

export function toPublicKeySet({ kty, n, e, kid }: JWK): JSONWebKeySet {
  return { keys: [{ kty, n, e, kid, alg: SIGNING_ALGORITHM, use: "sig" }] };
}

export function signJwt(privateKey: JWK, claims: JWTPayload): Promise<string> {
  return new SignJWT(claims)
    .setProtectedHeader({ alg: SIGNING_ALGORITHM, typ: "JWT", kid: privateKey.kid })
    .setIssuedAt()
    .setExpirationTime("5m")
    .sign(privateKey);
}
