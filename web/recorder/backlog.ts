import { resolveIngestUrl } from "./ingest.js";
import { BatchQueue, deleteExpiredBatches, listUnopenedQueues } from "./queue.js";
import { fetchToken } from "./token-cache.js";
import type { QueueOptions } from "./types.js";
import { NO_TOKEN_FAILURE, Uploader } from "./uploader.js";

/**
 * Sends, in the background, the batches that earlier pages of this site left in `localStorage`. A token is valid for
 * one session, so each session's batches are sent with the tokens that were stored with them.
 */
export function sendQueuedBatches({ server, userId: pageUserId }: QueueOptions): void {
  deleteExpiredBatches();
  for (const queueId of listUnopenedQueues()) {
    const [url, userId, sessionId] = queueId;
    if (url !== resolveIngestUrl(server) || (pageUserId && userId !== pageUserId)) continue;
    const queue = new BatchQueue(queueId);
    const batches = queue.listKeys().map((key) => queue.get(key));
    const tokens = [...new Set(batches.map((batch) => batch?.token).filter(Boolean))];
    // The site issues tokens for whoever is signed in, so it is asked only if that is the user of the batches.
    const tokenUrls = [pageUserId && batches.at(-1)?.tokenUrl];
    const getNextToken = async (): Promise<string> => {
      const tokenUrl = tokens.length === 0 && tokenUrls.pop();
      return tokenUrl ? fetchToken(tokenUrl) : (tokens.pop() ?? "");
    };
    const uploader: Uploader = new Uploader({ server, userId, sessionId, token: getNextToken }, (failure) => {
      if (failure === NO_TOKEN_FAILURE) uploader.cancelRetry();
    });
    uploader.send();
  }
}
