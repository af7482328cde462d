import { Command, Option } from "commander";
import { type Scope, SCOPES, UNCONFINED } from "../common/actor.js";
import { rebuildProfiles } from "../services/enrollment/rebuild-profiles.js";
import { createInstitution, DEFAULT_INSTITUTION_NAME } from "../services/institutions/provisioning.js";
import { createApiKey, type IssuedKey } from "../services/auth/api-keys.js";
import { runAsOperator, createOperatorCommand, type OperatorOptions } from "./operator.js";
import { printJson, runWithProgressBar } from "./output.js";

function printKey({ key, secret }: IssuedKey, json?: boolean): void {
  if (json) printJson({ id: key.id, scopes: key.scopes, secret });
  else console.log(`Key with the scopes ${key.scopes.join(", ")}, shown only this once: ${secret}`);
}

export function createKeyCommand(): Command {
  return createOperatorCommand("create-key")
    .description("create an API key, for example to replace a lost admin key")
    .argument("<name>", "the person or program that will use the key")
    .addOption(new Option("--scopes <scopes...>", "the key's scopes").choices(SCOPES).default([...SCOPES], "all"))
    .action(async (name: string, { institution, json, scopes }: OperatorOptions & { scopes: Scope[] }) => {
      printKey(
        await runAsOperator(institution, (app, actor) => createApiKey(app, actor, { name, scopes, ...UNCONFINED })),
        json,
      );
    });
}

export function createInstitutionCommand(): Command {
  return new Command("create-institution")
    .description("create an institution, isolated from the others, and its admin key")
    .argument("<name>", "the name to pass to --institution")
    .option("--json", "print JSON")
    .action(async (name: string, { json }: { json?: boolean }) => {
      printKey(await runAsOperator(DEFAULT_INSTITUTION_NAME, (app) => createInstitution(app, name)), json);
    });
}

export function createRebuildCommand(): Command {
  return createOperatorCommand("rebuild")
    .description("rebuild every profile from the stored events")
    .action(async ({ institution, json }: OperatorOptions) => {
      const sessionCount = await runAsOperator(institution, (app, actor) =>
        runWithProgressBar("Rebuilding", (onProgress) => rebuildProfiles(app, actor, onProgress)),
      );
      if (json) printJson({ sessions: sessionCount });
      else console.log(`Rebuilt the profiles from ${sessionCount} enrolled sessions.`);
    });
}
