import { open, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Argument, type Command, Option } from "commander";
import { ApiError } from "../common/errors.js";
import { ROW_ENCODERS, type RowEncoding } from "../formats/event-export/encode-rows.js";
import { EVENTS_TABLE } from "../services/transfer/export-events.js";
import { SESSION_FEATURES_TABLE, KEYSTROKE_FEATURES_TABLE } from "../services/transfer/export-features.js";
import { RESULTS_TABLE } from "../services/transfer/export-results.js";
import { beginExport, type ExportSummary } from "../services/transfer/export-sessions.js";
import { runAsOperator, createOperatorCommand, type OperatorOptions } from "./operator.js";
import { printJson, runWithProgressBar } from "./output.js";

const TABLES = [EVENTS_TABLE, SESSION_FEATURES_TABLE, KEYSTROKE_FEATURES_TABLE, RESULTS_TABLE];

interface ExportCommandOptions extends OperatorOptions {
  output?: string;
  format?: RowEncoding;
  course?: string;
  user?: string;
  session?: string;
}

export function createExportCommand(): Command {
  const tableArgument = new Argument(
    "<what>",
    "the table; features has one row per session, keystrokes one per keystroke",
  );
  const formatOption = new Option("--format <name>", "default: jsonl with --json or for a .jsonl file, else csv");
  return createOperatorCommand("export")
    .description("write events, features or results as CSV or JSON Lines")
    .addArgument(tableArgument.choices(TABLES.map(({ name }) => name)))
    .option("-o, --output <file>", "a new file to write (default: standard output)")
    .addOption(formatOption.choices(Object.keys(ROW_ENCODERS)))
    .option("--course <id>", "only this course's sessions")
    .option("--user <id>", "only this user's sessions")
    .option("--session <id>", "only this session")
    .action(async (name: string, options: ExportCommandOptions) => {
      const [table] = TABLES.filter((candidate) => candidate.name === name);
      const filter = { courseId: options.course, userId: options.user, sessionId: options.session };
      const summary = await runAsOperator(options.institution, (app, actor) =>
        runWithProgressBar("Exporting", async (onProgress) => {
          const { rows, summary } = await beginExport(app, actor, table, filter, onProgress);
          const text = ROW_ENCODERS[selectEncoding(options)](rows, table.columns);
          await (options.output === undefined ? writeToStdout(text) : writeToFile(text, options.output));
          return summary;
        }),
      );
      if (options.json && options.output !== undefined) printJson(summary);
      else printSummary(summary);
    });
}

function selectEncoding({ format, output, json }: ExportCommandOptions): RowEncoding {
  const isJson = output === undefined ? json : /\.(?:jsonl?|ndjson)$/i.test(output);
  return format ?? (isJson ? "jsonl" : "csv");
}

/** Ignores EPIPE, which means that the consumer, such as `head`, has closed the pipe early. */
async function writeToStdout(text: AsyncIterable<string>): Promise<void> {
  await pipeline(text, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

/** Creates the file with mode 0600, and removes it if the export fails. */
async function writeToFile(text: AsyncIterable<string>, path: string): Promise<void> {
  const file = await open(path, "wx", 0o600).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EEXIST"
      ? new ApiError("CONFLICT", `${path} exists. Remove it, or name another file.`)
      : error;
  });
  try {
    await pipeline(text, file.createWriteStream());
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

/** Prints to standard error, because standard output may carry the export. */
function printSummary({ rows, sessions, leftOut }: ExportSummary): void {
  console.error(`Wrote ${rows} rows for ${sessions} sessions.`);
  for (const [category, count] of Object.entries(leftOut)) console.error(`Left out ${category}: ${count}.`);
}
