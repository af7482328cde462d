import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import type { Settings } from "../common/config.js";
import { ApiError } from "../common/errors.js";
import type { App } from "../services/app.js";
import { trackConnections } from "./connections.js";
import { sendJsonError } from "./middleware/error-handler.js";
import { securityHeaders } from "./middleware/security-headers.js";
import { restorePublicHost } from "./request-headers.js";
import { createGraphqlRouter } from "./routes/graphql.js";
import { createHealthRouter } from "./routes/health.js";
import { createLtiRouter } from "./routes/lti/index.js";
import { sendPage } from "./routes/lti/pages.js";
import { createSignInRouter } from "./routes/sign-in.js";
import { createStaticFilesRouter } from "./routes/static-files.js";
import { serveSubscriptions } from "./subscriptions.js";

/**
 * Node's default of 5 s equals the recorder's batch interval, so a connection would close just as it is reused. This
 * also exceeds the 60 s idle timeout of common proxies.
 */
const KEEP_ALIVE_TIMEOUT_MS = 65_000;
/** All the students of an exam connect at once, which can exceed Node's default of 511. */
const LISTEN_BACKLOG_SIZE = 4_096;
const WILDCARD_ADDRESSES = ["0.0.0.0", "::"];

export interface RunningServer {
  url: string;
  /** Requests are queued until this is called. */
  acceptRequests(): void;
  /** Stops accepting connections, and resolves when the requests in flight have finished or timed out. */
  close(): Promise<void>;
}

export async function startServer(app: App, { host, port, publicUrl }: Settings): Promise<RunningServer> {
  // These are functions because, if `port` is 0, the actual port is known only after `listen`.
  const getListeningUrl = (): string => `http://${host.includes(":") ? `[${host}]` : host}:${listeningAddress.port}`;
  const getPublicUrl = (): string => {
    if (publicUrl) return publicUrl;
    if (!WILDCARD_ADDRESSES.includes(listeningAddress.address)) return getListeningUrl();
    throw new ApiError(
      "CONFLICT",
      `LTI and OpenID Connect need KEYWITNESS_PUBLIC_URL, since HOST (${host}) is no address for a platform.`,
    );
  };

  let acceptRequests = (): void => {};
  const acceptingRequests = new Promise<void>((resolve) => (acceptRequests = resolve));

  const expressApp = express().disable("x-powered-by").disable("etag");
  expressApp.use((_request, _response, next) => void acceptingRequests.then(next));
  expressApp.use(securityHeaders);
  expressApp.use(createHealthRouter(app));
  expressApp.use("/graphql", await createGraphqlRouter(app));
  expressApp.use("/sign-in", createSignInRouter(app, getPublicUrl));
  expressApp.get("/student", (_request, response) => sendPage(response, { view: "link" }, {}));
  expressApp.use("/lti", createLtiRouter(app, getPublicUrl));
  expressApp.use(createStaticFilesRouter(app.settings));
  expressApp.use(sendJsonError);

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_TIMEOUT_MS }, expressApp);
  const drainConnections = trackConnections(server);
  for (const eventName of ["request", "upgrade"]) {
    server.prependListener(eventName, (request: IncomingMessage) => restorePublicHost(request, publicUrl));
  }
  server.listen({ port, host, backlog: LISTEN_BACKLOG_SIZE });
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new ApiError("CONFLICT", `Can't listen on ${host}, port ${port} (${code}). Set HOST or PORT to another.`);
  });
  const listeningAddress = server.address() as AddressInfo;
  const closeWebSockets = serveSubscriptions(app, server);
  return {
    url: getListeningUrl(),
    acceptRequests,
    async close() {
      acceptRequests();
      await Promise.all([closeWebSockets(), drainConnections()]);
    },
  };
}
