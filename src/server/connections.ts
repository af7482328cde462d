import { once } from "node:events";
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { SHUTDOWN_TIMEOUTS_MS } from "../common/limits.js";
import { logger } from "../common/logger.js";

const IDLE_CHECK_INTERVAL_MS = 50;

/**
 * Returns a function that closes `server`. It closes each connection as soon as it has no request in flight, and the
 * remaining ones after `SHUTDOWN_TIMEOUTS_MS.requests`.
 */
export function trackConnections(server: Server): () => Promise<void> {
  // `closeAllConnections` would miss WebSockets.
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));

  const closeIdleConnections = (): void => {
    server.closeIdleConnections();
    // Browsers open connections in advance, and Node doesn't count one as idle before its first request.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  };
  const closeAllConnections = (): void => {
    logger.warn({ connectionCount: sockets.size }, "closing connections whose requests exceeded the shutdown timeout");
    for (const socket of sockets) socket.destroy();
  };
  return async () => {
    const idleTimer = setInterval(closeIdleConnections, IDLE_CHECK_INTERVAL_MS);
    const deadlineTimer = setTimeout(closeAllConnections, SHUTDOWN_TIMEOUTS_MS.requests);
    await once(server.close(), "close");
    clearInterval(idleTimer);
    clearTimeout(deadlineTimer);
  };
}
