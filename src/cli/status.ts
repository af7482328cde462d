import type { Command } from "commander";
import { LIMITS } from "../common/limits.js";
import { countPendingSessions, listFailedJobs, listFailedSessions } from "../services/monitoring/background-work.js";
import { createOperatorCommand, type OperatorOptions, runAsOperator } from "./operator.js";
import { type Cell, printJson, printTable } from "./output.js";

function printSection(title: string, columnTitles: string[], rows: Cell[][]): void {
  const isTruncated = rows.length === LIMITS.pageSize;
  console.log(`${title}: ${isTruncated ? "the latest " : ""}${rows.length}`);
  if (rows.length > 0) printTable(columnTitles, rows);
}

export function createStatusCommand(): Command {
  return createOperatorCommand("status")
    .description("show pending results, damaged or failing sessions, and failed jobs")
    .action(async ({ institution, json }: OperatorOptions) => {
      const status = await runAsOperator(institution, async (app, actor) => ({
        pendingSessionCount: await countPendingSessions(app, actor),
        failedSessions: (await listFailedSessions(app, actor, LIMITS.pageSize)).map(
          ({ session, task, isDamaged, message, attemptCount, failedAt }) => ({
            sessionId: session.externalId,
            task,
            damaged: isDamaged,
            message,
            attemptCount,
            failedAt,
          }),
        ),
        failedJobs: await listFailedJobs(app, actor, LIMITS.pageSize),
      }));
      if (json) return printJson(status);
      console.log(`Sessions waiting for a result: ${status.pendingSessionCount}`);
      printSection(
        "Failed sessions",
        ["Session", "Task", "Attempts", "Last failure", "Cause"],
        status.failedSessions.map((row) => [
          row.sessionId,
          row.task,
          row.attemptCount,
          row.failedAt.toISOString(),
          row.message,
        ]),
      );
      printSection(
        "Failed jobs",
        ["Queue", "Attempts", "Last attempt", "Next attempt", "Cause"],
        status.failedJobs.map((job) => [
          job.queue,
          job.attemptCount,
          job.attemptedAt.toISOString(),
          job.retryAt?.toISOString() ?? null,
          job.message,
        ]),
      );
    });
}
