import type { Command } from "commander";
import { readSessions } from "../formats/read-sessions.js";
import type { ImportedSession } from "../formats/types.js";
import { importSessions, type ImportSummary } from "../services/transfer/import-sessions.js";
import { addFileOptions, type FileOptions, toReadOptions } from "./input-files/options.js";
import {
  createFileReport,
  createReportListeners,
  type FileReport,
  NO_FILE_MESSAGE,
  printFailures,
  printFileReport,
} from "./input-files/report.js";
import { runAsOperator, createOperatorCommand, type OperatorOptions } from "./operator.js";
import { printJson, runWithProgressBar } from "./output.js";

interface ImportCommandOptions extends OperatorOptions, FileOptions {
  course?: string;
  enroll?: boolean;
  enrollSessions?: string[];
}

export function createImportCommand(): Command {
  return addFileOptions(createOperatorCommand("import"))
    .description("store typing from files; each session gets the ID USER/SESSION")
    .argument("<paths...>", "files, gzipped or not, and directories")
    .option("--course <id>", "put the sessions in this course")
    .option("--enroll", "enroll every session")
    .option(
      "--enroll-sessions <list>",
      "enroll the sessions with these values in the session column, such as 0,1",
      (list) => list.split(","),
    )
    .action(async (paths: string[], options: ImportCommandOptions) => {
      const report = createFileReport();
      const summary = await runImport(paths, options, report);
      if (summary.sessions + report.failures.length === 0) report.failures.push(NO_FILE_MESSAGE);
      if (options.json) printJson({ ...summary, ...report });
      else printSummary(summary, report);
      printFailures(report);
    });
}

function runImport(paths: string[], options: ImportCommandOptions, report: FileReport): Promise<ImportSummary> {
  const shouldEnroll = ({ session }: ImportedSession): boolean =>
    Boolean(options.enroll || options.enrollSessions?.includes(session));
  return runAsOperator(options.institution, (app, actor) =>
    runWithProgressBar("Importing", (onProgress) => {
      const sessions = readSessions(paths, { ...toReadOptions(options), ...createReportListeners(report), onProgress });
      const onRejection = (message: string): void => void report.failures.push(message);
      return importSessions(app, actor, sessions, { courseId: options.course, shouldEnroll, onRejection });
    }),
  );
}

function printSummary({ events, sessions, users, unchanged, enrolled }: ImportSummary, report: FileReport): void {
  console.log(`Read ${events} events in ${sessions} sessions of ${users} users.`);
  console.log(`Sessions already stored: ${unchanged}. Enrolled: ${enrolled}.`);
  printFileReport(report);
}
