// The options with which `import` and `evaluate` read files.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ReadOptions } from "../../formats/read-sessions.js";
import { FORMATS } from "../../formats/registry.js";
import { normalizeTitle } from "../../formats/shared/files/file-prefix.js";
import { COLUMN_ROLES, type TableOptions, TIME_UNITS } from "../../formats/types.js";

export interface FileOptions extends Pick<
  ReadOptions,
  "encoding" | "userPattern" | "timeUnit" | "keyCodes" | "blankKey"
> {
  format?: string;
  column?: TableOptions["columns"];
  ignoreColumn?: string[];
}

export function addFileOptions(command: Command): Command {
  const formatNames = FORMATS.map(({ name }) => name);
  return command
    .addOption(new Option("--format <name>", "default: detected from each file's content").choices(formatNames))
    .option("--encoding <name>", "such as windows-1252 or utf-16le (default: utf-8)")
    .option(
      "--user-pattern <regex>",
      "extracts the user from the file name if the content has none, such as ^[^_]+",
      parsePattern,
    )
    .option(
      "--column <role=title>",
      "tables: a column's title, such as session=task or session=day+task; may be repeated",
      appendColumn,
    )
    .option("--ignore-column <title>", "tables: treat this column as absent; may be repeated", appendTitle)
    .addOption(new Option("--time-unit <unit>", "tables: by default, inferred from the hold times").choices(TIME_UNITS))
    .addOption(new Option("--key-codes <kind>", "tables: what numeric keys are").choices(["browser", "ascii"]))
    .addOption(new Option("--blank-key <key>", "tables: what a blank key is").choices(["space", "unidentified"]));
}

export function toReadOptions(options: FileOptions): ReadOptions {
  const {
    encoding,
    userPattern,
    timeUnit,
    keyCodes,
    blankKey,
    column: columns,
    ignoreColumn: ignoredColumns,
  } = options;
  const format = FORMATS.find(({ name }) => name === options.format);
  return { format, encoding, userPattern, timeUnit, keyCodes, blankKey, columns, ignoredColumns };
}

function parsePattern(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch {
    throw new InvalidArgumentError("It is not a regular expression.");
  }
}

function appendColumn(text: string, columns: TableOptions["columns"] = {}): TableOptions["columns"] {
  const [, name, titleList = ""] = /^([^=]*)=(.*)$/.exec(text) ?? [];
  const role = COLUMN_ROLES.find((candidate) => candidate === (name === "code" ? "key" : name));
  if (!role) throw new InvalidArgumentError(`Expected ROLE=TITLE, where ROLE is one of ${COLUMN_ROLES.join(", ")}.`);
  if (role in columns) throw new InvalidArgumentError(`The role ${role} is given twice.`);
  const titles = titleList.split("+").flatMap((title) => appendTitle(title));
  if (titles.length > 1 && role !== "user" && role !== "session")
    throw new InvalidArgumentError("Only user and session can join several columns.");
  return { ...columns, [role]: titles };
}

function appendTitle(title: string, titles: string[] = []): string[] {
  if (normalizeTitle(title) === "") throw new InvalidArgumentError("A title must contain a letter or a digit.");
  return [...titles, title];
}
