// Reads the tables in the data directory, whose columns are user,session,code,press,release.
import { createReadStream, createWriteStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip, gunzipSync } from "node:zlib";
import type { KeyEvent } from "../../src/engine/keystrokes/types.js";

/** No user of these tables is enrolled. */
const PROBE_TABLES = ["buffalo-free.csv.gz", "buffalo-copied.csv.gz"];
const PAUSE_BETWEEN_SESSIONS_MS = 5_000;

export interface Keystroke {
  code: string;
  press: number;
  release: number;
}

function readLines(path: string): AsyncIterable<string> {
  return createInterface({ input: createReadStream(path).pipe(createGunzip()) });
}

/** Copies the header and the rows of the first `userCount` users of a table. */
export async function copyFirstUsers(sourcePath: string, targetPath: string, userCount: number): Promise<void> {
  const userIds = new Set<string>();
  const keptLines: string[] = [];
  for await (const line of readLines(sourcePath)) {
    if (userIds.add(line.slice(0, line.indexOf(","))).size > userCount + 1) break;
    keptLines.push(line);
  }
  await pipeline([keptLines.join("\n")], createGzip(), createWriteStream(targetPath));
}

/** Writes `copyCount` copies of a table's rows, each with a different prefix on the user IDs. */
export async function repeatUsers(sourcePath: string, targetPath: string, copyCount: number): Promise<void> {
  const text = gunzipSync(await readFile(sourcePath)).toString();
  const rowsStart = text.indexOf("\n") + 1;
  const copies = Array.from({ length: copyCount }, (_, copy) => text.slice(rowsStart).replace(/^(?=.)/gm, `${copy}-`));
  await pipeline([text.slice(0, rowsStart), ...copies], createGzip({ level: 1 }), createWriteStream(targetPath));
}

async function* readKeystrokes(dataDirectory: string): AsyncGenerator<Keystroke> {
  let [currentSession, sessionStart, lastPress] = ["", 0, 0];
  for (const table of PROBE_TABLES) {
    for await (const line of readLines(join(dataDirectory, table))) {
      const [user, session, code, press, release] = line.split(",");
      if (user === "user" || release === "") continue;
      if (currentSession !== `${user}/${session}`)
        [currentSession, sessionStart] = [`${user}/${session}`, lastPress + PAUSE_BETWEEN_SESSIONS_MS];
      lastPress = sessionStart + Number(press);
      yield { code, press: lastPress, release: sessionStart + Number(release) };
    }
  }
}

/** The keystrokes of all sessions of PROBE_TABLES as one sequence. Each keystroke is returned only once. */
export class KeystrokeSource {
  private readonly keystrokes: AsyncGenerator<Keystroke>;

  constructor(dataDirectory: string) {
    this.keystrokes = readKeystrokes(dataDirectory);
  }

  async takeKeystrokes(keystrokeCount: number): Promise<Keystroke[]> {
    const result: Keystroke[] = [];
    while (result.length < keystrokeCount) {
      const next = await this.keystrokes.next();
      if (next.done) throw new Error("The probe tables contain too few keystrokes to give every request a new probe.");
      result.push(next.value);
    }
    return result;
  }
}

export function toKeyEvents(keystrokes: readonly Keystroke[]): KeyEvent[] {
  const events = keystrokes.flatMap(({ code, press, release }): KeyEvent[] => [
    { type: "DOWN", time: press, code },
    { type: "UP", time: release, code },
  ]);
  return events.sort((first, second) => first.time - second.time);
}
