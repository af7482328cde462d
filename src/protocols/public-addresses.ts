// The guard against server-side request forgery: which addresses an outbound request may connect to.
import dns, { type LookupAddress, type LookupOptions } from "node:dns";
import ipaddr from "ipaddr.js";
import { ApiError } from "../common/errors.js";

const IPV6_GLOBAL_UNICAST_RANGE = ipaddr.parseCIDR("2000::/3");

export const OVERRIDE_HINT = "unless the server is started with KEYWITNESS_ALLOW_PRIVATE_TARGETS=true";

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(IPV6_GLOBAL_UNICAST_RANGE));
}

export function checkPublicAddress(address: string): void {
  if (isPublicAddress(address)) return;
  throw new ApiError("BAD_USER_INPUT", `The URL resolves to a private address, which is refused ${OVERRIDE_HINT}.`);
}

/** Returns the URL's host name, or its IP address without the brackets of IPv6. */
export function getBareHostname({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Throws if any address is private. Connect to the returned addresses: a second lookup would allow DNS rebinding. */
export async function resolvePublicAddresses(hostname: string, options: LookupOptions = {}): Promise<LookupAddress[]> {
  const addresses = await dns.promises.lookup(hostname, { ...options, all: true });
  for (const { address } of addresses) checkPublicAddress(address);
  return addresses;
}
