import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA ?? "";

export const describeWithData = dataDirectory ? describe : describe.skip;
export const getDataPath = (name: string) => join(dataDirectory, `${name}.csv.gz`);
export const toPercent = ({ value }) => 100 * value;

/**
 * Returns the rows of each of the comma-separated `protocols`, by name. Runs the built command, because this arithmetic
 * is several times slower in Jest's sandbox.
 */
export async function runProtocols(file: string, protocols: string, ...options: string[]) {
  const command = ["dist/cli/main.js", "evaluate", file, "--protocol", protocols, "--json", ...options];
  const { stdout } = await promisify(execFile)(process.execPath, command, { maxBuffer: Infinity });
  return Object.fromEntries(Object.entries(JSON.parse(stdout).protocols).map(([name, { result }]) => [name, result]));
}
