import type { Response } from "express";

/**
 * Calls `listener` once, when the response or its socket closes. The socket is needed because a pipelined response
 * that is queued behind another emits no `close` event if the connection is lost.
 */
export function addRequestEndListener(response: Response, listener: () => void): void {
  const { socket } = response.req;
  if (socket.destroyed) return listener();
  let hasEnded = false;
  const handleClose = (): void => {
    socket.off("close", handleClose);
    if (!hasEnded) listener();
    hasEnded = true;
  };
  response.once("close", handleClose);
  socket.setMaxListeners(0).once("close", handleClose);
}
