import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { MODEL_VERSION } from "./parameters.js";
import type { Profile } from "./profile.js";

/**
 * Serializes with `v8.serialize`, whose format is backward compatible across Node versions, and deflates the
 * result.
 */
export function encodeProfile(profile: Profile): Uint8Array {
  return deflateSync(serialize({ version: MODEL_VERSION, profile }), { level: 1 });
}

/** Throws if `bytes` is corrupt or was encoded with another `MODEL_VERSION`. */
export function decodeProfile(bytes: Uint8Array): Profile {
  const { version, profile } = deserializeProfile(bytes);
  if (version !== MODEL_VERSION) {
    throw new Error(
      `The profile has model version "${version}", expected "${MODEL_VERSION}". Refit it with fitProfile.`,
    );
  }
  return profile;
}

function deserializeProfile(bytes: Uint8Array): { version: string; profile: Profile } {
  try {
    return deserialize(inflateSync(bytes));
  } catch (cause) {
    throw new Error(`The encoded profile (${bytes.length} bytes) is corrupt. Refit it with fitProfile.`, { cause });
  }
}
