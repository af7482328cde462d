import { once } from "node:events";
import { Command } from "commander";
import { logUnexpectedError } from "../common/errors.js";
import { SHUTDOWN_TIMEOUTS_MS } from "../common/limits.js";
import { logger } from "../common/logger.js";
import { startGradebookWorker } from "../services/lti/gradebook-worker.js";
import { lowerRuntimeThreadPriorities } from "../services/thread-priority.js";
import { type App, openApp } from "../services/app.js";
import { startBackgroundJobs } from "../services/background-jobs.js";
import { ensureAdminKey } from "../services/institutions/provisioning.js";
import { replayJournal } from "../services/privacy/journal-replay.js";
import { readSettings, type Settings } from "../common/config.js";
import { printJson } from "./output.js";

// graphql-js reads NODE_ENV when it is loaded. Its development mode validates event batches much more slowly.
process.env.NODE_ENV ??= "production";

export interface StartedServer {
  app: App;
  url: string;
  /** Null unless the key was generated at this start. */
  adminKey: string | null;
}

/** Exiting is as safe as a crash: every acknowledged write is on the disk, and unfinished jobs are retried. */
function exitOnShutdownTimeout(): never {
  logger.error({ timeoutMs: SHUTDOWN_TIMEOUTS_MS.total }, "exiting, because the shutdown exceeded its timeout");
  process.exit(1);
}

/** Serves until SIGINT or SIGTERM, then completes the requests in flight, within `SHUTDOWN_TIMEOUTS_MS`. */
export async function serveUntilStopped(
  settings: Settings,
  onStarted: (started: StartedServer) => Promise<void>,
): Promise<void> {
  // pg-boss does not await the query that marks a job complete, so a database outage causes unhandled rejections. They
  // must not terminate the server.
  process.on("unhandledRejection", logUnexpectedError);
  logger.level = settings.logLevel ?? "warn";
  lowerRuntimeThreadPriorities();
  const stopSignal = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  void stopSignal.then(() => setTimeout(exitOnShutdownTimeout, SHUTDOWN_TIMEOUTS_MS.total).unref());
  // Imported dynamically so that other commands do not load GraphQL, and loading overlaps the database startup.
  const serverModule = import("../server/server.js");
  const app = await openApp(settings, "EXCLUSIVE");
  try {
    await replayJournal(app);
    const server = await (await serverModule).startServer(app, settings);
    try {
      // The admin key is displayed only once, so it is generated only after the port has been bound successfully.
      const adminKey = await ensureAdminKey(app, settings.adminKey);
      await app.journal.start();
      await onStarted({ app, url: server.url, adminKey });
      server.acceptRequests();
      await startBackgroundJobs(app);
      await startGradebookWorker(app);
      logger.info({ url: server.url }, "serving");
      await stopSignal;
      logger.info("stopping");
    } finally {
      await server.close();
    }
  } finally {
    await app.close();
  }
}

export function createServeCommand(): Command {
  return new Command("serve")
    .description("run the server")
    .option("--json", "print the address, and a new admin key, as JSON")
    .addHelpText(
      "after",
      `
Settings, from the environment:
  PORT                              default 4000
  HOST                              default 127.0.0.1
  DATABASE_URL                      a PostgreSQL server; default: the embedded database
  KEYWITNESS_DATA_DIR               the embedded database's directory; default ./keywitness-data
  KEYWITNESS_JOURNAL_FILE           what a restore must not undo; default journal.jsonl in that directory
  KEYWITNESS_ADMIN_KEY              default: generated and shown at the first start
  KEYWITNESS_PUBLIC_URL             where browsers and LTI platforms reach the server
  KEYWITNESS_ALLOW_PRIVATE_TARGETS  true lets webhooks and platforms be at private or http addresses
  HTTPS_PROXY, HTTP_PROXY           a proxy for requests to webhooks and platforms
  NO_PROXY                          the hosts to reach without it
  KEYWITNESS_LOG_LEVEL              debug, info (default), warn or error`,
    )
    .action(async ({ json }: { json?: boolean }) => {
      const settings = readSettings();
      await serveUntilStopped(settings, async ({ url, adminKey }) => {
        if (json) return printJson({ url, adminKey });
        if (adminKey) console.log(`Admin key, shown only this once: ${adminKey}`);
        console.log(`Data: ${settings.databaseUrl ? "PostgreSQL, at DATABASE_URL" : settings.dataDirectory}`);
        console.log(`Keywitness is serving ${url}: the review UI, /playground and /graphql`);
      });
    });
}
