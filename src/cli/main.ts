#!/usr/bin/env node
import { Command } from "commander";
import { logUnexpectedError, ApiError } from "../common/errors.js";
import { InputError } from "../formats/input-error.js";
import { mapTransientError } from "../services/app.js";
import { lowerProcessPriority } from "../services/thread-priority.js";
import { replaceControlCharacters } from "./output.js";

const COMMAND_LOADERS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./serve.js")).createServeCommand(),
  demo: async () => (await import("./demo.js")).createDemoCommand(),
  import: async () => (await import("./import.js")).createImportCommand(),
  export: async () => (await import("./export.js")).createExportCommand(),
  authorship: async () => (await import("./authorship.js")).createAuthorshipCommand(),
  evaluate: async () => (await import("./evaluate/command.js")).createEvaluateCommand(),
  "create-key": async () => (await import("./admin.js")).createKeyCommand(),
  "create-institution": async () => (await import("./admin.js")).createInstitutionCommand(),
  status: async () => (await import("./status.js")).createStatusCommand(),
  rebuild: async () => (await import("./admin.js")).createRebuildCommand(),
  backup: async () => (await import("./backup.js")).createBackupCommand(),
  restore: async () => (await import("./backup.js")).createRestoreCommand(),
};

const program = new Command("keywitness").description("Tells who typed a text from the rhythm of its keystrokes.");
// A command loads only its own modules. The help, and the suggestion for a misspelled name, need them all.
const [, , firstArgument] = process.argv;
const commandNames = Object.hasOwn(COMMAND_LOADERS, firstArgument) ? [firstArgument] : Object.keys(COMMAND_LOADERS);
for (const name of commandNames) program.addCommand(await COMMAND_LOADERS[name]());
// An evaluation computes for minutes, often on the server's machine, where it must not delay ingest.
program.hook("preAction", (_, command) => {
  if (command.name() === "evaluate") lowerProcessPriority();
});

try {
  await program.parseAsync();
} catch (caughtError) {
  const error = mapTransientError(caughtError);
  // A system call error is safe to print: it contains a path and a cause, but no typed text.
  const isUserFacing =
    error instanceof ApiError || error instanceof InputError || (error instanceof Error && "syscall" in error);
  if (isUserFacing) console.error(`keywitness: ${replaceControlCharacters(error.message)}`);
  else logUnexpectedError(error);
  process.exitCode = 1;
}
