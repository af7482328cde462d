import { randomBytes } from "node:crypto";

/** A URL that contains a secret. It is only a path if KEYWITNESS_PUBLIC_URL is not set. */
export interface ExpiringLink {
  url: string;
  expiresAt: Date;
}

export function generateSecret(): string {
  return randomBytes(32).toString("hex");
}

export function computeExpiry(lifetimeSeconds: number): Date {
  return new Date(Date.now() + 1_000 * lifetimeSeconds);
}
