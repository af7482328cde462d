import { Command } from "commander";
import type { Actor } from "../common/actor.js";
import { type App, openApp } from "../services/app.js";
import { DEFAULT_INSTITUTION_NAME, getOperatorActor } from "../services/institutions/provisioning.js";
import { replayJournal } from "../services/privacy/journal-replay.js";
import { readSettings } from "../common/config.js";

export interface OperatorOptions {
  institution: string;
  json?: boolean;
}

/** Creates a command that operates on one institution's data, with the options of `OperatorOptions`. */
export function createOperatorCommand(name: string): Command {
  return new Command(name)
    .option("--institution <name>", "the institution to operate on", DEFAULT_INSTITUTION_NAME)
    .option("--json", "print JSON");
}

/** Opens the database for the duration of `task`. Works while a server has the embedded database open. */
export async function runAsOperator<T>(institution: string, task: (app: App, actor: Actor) => Promise<T>): Promise<T> {
  const app = await openApp(readSettings(), "SHARED");
  try {
    await replayJournal(app);
    return await task(app, await getOperatorActor(app, institution));
  } finally {
    await app.close();
  }
}
