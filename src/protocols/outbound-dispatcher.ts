// Opens the connections of outbound requests, directly or through a proxy.
import type { LookupFunction } from "node:net";
import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import type { Settings } from "../common/config.js";
import { ApiError } from "../common/errors.js";
import { getBareHostname, resolvePublicAddresses } from "./public-addresses.js";

export type OutboundSettings = Pick<Settings, "allowPrivateTargets" | "proxy">;

const MAX_RESPONSE_BYTES = 16 * 2 ** 20;
/** A proxy would take these for its own machine. */
const LOOPBACK_HOSTS = "localhost,127.0.0.1,[::1]";

const lookUpPublicAddresses: LookupFunction = (hostname, options, callback) => {
  resolvePublicAddresses(hostname, options).then(
    (addresses) =>
      options.all ? callback(null, addresses) : callback(null, addresses[0].address, addresses[0].family),
    (error: Error) => callback(error, ""),
  );
};

/**
 * Returns the public addresses of `authority`, each with its port. They replace the host name in a CONNECT request,
 * since the proxy's own lookup could return a private address. TLS still verifies the certificate against the name.
 */
async function resolvePublicAuthorities(authority: string): Promise<string[]> {
  const url = new URL(`https://${authority}`);
  const addresses = await resolvePublicAddresses(getBareHostname(url));
  return addresses.map(({ address, family }) => `${family === 6 ? `[${address}]` : address}:${url.port || 443}`);
}

/** The client of a proxy. It requests a tunnel to each of the target's authorities in turn, until one is granted. */
function createTunnelClient(proxyUrl: URL, options: object, allowPrivateTargets = false): Dispatcher {
  const pool = new Pool(proxyUrl, options);
  const requestTunnel: Dispatcher["connect"] = pool.connect.bind(pool);
  const connect = async (request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> => {
    let statusCode;
    for (const authority of allowPrivateTargets ? [request.path] : await resolvePublicAuthorities(request.path)) {
      const headers = { ...(request.headers as Record<string, string>), host: authority };
      const tunnel = await requestTunnel({ ...request, path: authority, headers });
      statusCode = tunnel.statusCode;
      if (statusCode === 200) return tunnel;
      tunnel.socket.on("error", () => {}).destroy();
    }
    throw new ApiError("TRY_LATER", `The proxy refused a tunnel to ${request.path}, with HTTP status ${statusCode}.`);
  };
  return Object.assign(pool, { connect });
}

export function createDispatcher({ allowPrivateTargets, proxy = {} }: OutboundSettings): Dispatcher {
  const { httpProxy = "", httpsProxy = "", noProxy = "" } = proxy;
  return new EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: noProxy === "*" ? noProxy : `${noProxy},${LOOPBACK_HOSTS}`,
    // Proxies usually allow tunnels only to port 443, so plain http is forwarded. It needs `allowPrivateTargets`.
    proxyTunnel: !allowPrivateTargets,
    factory: (origin, options) => new Pool(origin, { ...options, maxResponseSize: MAX_RESPONSE_BYTES }),
    clientFactory: (proxyUrl, options) => createTunnelClient(proxyUrl, options, allowPrivateTargets),
    connect: allowPrivateTargets ? undefined : { lookup: lookUpPublicAddresses },
  });
}
