import { type BinaryLike, randomBytes, scrypt, type ScryptOptions, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";

/** One of the equivalent minimums in OWASP's Password Storage Cheat Sheet. It takes 32 MiB. */
const SCRYPT_OPTIONS = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };
const SALT_BYTES = 16;
const HASH_BYTES = 32;

/** Normalizes `password`, since keyboards differ in how they compose accents. */
function deriveKey(password: string, salt: string): Promise<Buffer> {
  const derive = promisify<BinaryLike, BinaryLike, number, ScryptOptions, Buffer>(scrypt);
  return derive(password.normalize("NFKC"), salt, HASH_BYTES, SCRYPT_OPTIONS);
}

/** Returns `scrypt:SALT:HASH`, in hexadecimal. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES).toString("hex");
  return `scrypt:${salt}:${(await deriveKey(password, salt)).toString("hex")}`;
}

export async function verifyPassword(password: string, passwordHash: string): Promise<boolean> {
  const [, salt, hash] = passwordHash.split(":");
  return timingSafeEqual(await deriveKey(password, salt), Buffer.from(hash, "hex"));
}
