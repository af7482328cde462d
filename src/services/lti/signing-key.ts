import type { JSONWebKeySet, JWK } from "jose";
import { generatePrivateKey, toPublicKeySet } from "../../protocols/lti/signing.js";
import { findSigningKey, insertSigningKeyIfAbsent } from "../../store/repositories/lti-signing-key.js";
import type { App } from "../app.js";

/** Returns the installation's private key, which is generated at its first use. */
export async function findOrCreateSigningKey({ db }: App): Promise<JWK> {
  return (await findSigningKey(db)) ?? insertSigningKeyIfAbsent(db, await generatePrivateKey());
}

export async function loadPublicKeySet(app: App): Promise<JSONWebKeySet> {
  return toPublicKeySet(await findOrCreateSigningKey(app));
}
