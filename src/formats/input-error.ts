/**
 * An error in an input file that the user can correct. The message gives the path, line and reason, and never quotes a
 * typed key.
 */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(path: string, line: number | null, reason: string) {
    super(`${path}${line === null ? "" : `, line ${line}`}: ${reason}`);
  }
}
