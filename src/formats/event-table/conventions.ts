import type { KeyIdentity } from "../shared/keys/key-identity.js";
import { sortByTime } from "../shared/sessions/streams.js";
import { SessionMap } from "../shared/sessions/session-map.js";
import { TimeUnitDetector } from "../shared/table/time-unit.js";
import type { SessionRow, TimeUnit } from "../types.js";
import { detectDownDigit, type Direction } from "./direction.js";

/** `time` is in the file's time unit. */
export interface EventRow extends SessionRow {
  key: KeyIdentity;
  direction: Direction;
  time: number;
}

export interface Conventions {
  unit: TimeUnit;
  isDown(row: EventRow): boolean;
}

/** Only sessions that begin within this many rows are sampled. */
const SAMPLE_ROW_COUNT = 5_000;

/** Detects the key-down digit and the time unit from a table's first sessions. */
export class ConventionDetector {
  private rowCount = 0;
  private readonly sessions = new SessionMap<EventRow[] | false>(() => this.rowCount < SAMPLE_ROW_COUNT && []);

  addRow(row: EventRow): void {
    const rows = this.sessions.getOrCreate(row);
    if (rows) rows.push(row);
    this.rowCount++;
  }

  detect(path: string, declaredUnit: TimeUnit | undefined): Conventions {
    const rowsByKey = this.sessions.getValues().flatMap((rows) => (rows ? groupRowsByKey(rows) : []));
    const downDigit = detectDownDigit(
      path,
      rowsByKey.map(([first]) => first.direction),
    );
    const isDown = ({ direction }: EventRow): boolean => direction === "DOWN" || direction === downDigit;
    const unitDetector = new TimeUnitDetector();
    for (const rows of rowsByKey) {
      rows.slice(1).forEach((row, index) => {
        const previousRow = rows[index];
        if (isDown(previousRow) && !isDown(row))
          unitDetector.addKeystroke({ line: previousRow.line, press: previousRow.time, release: row.time });
      });
    }
    return { isDown, unit: unitDetector.detect(path, declaredUnit) };
  }
}

/** Returns the rows of each key in time order. */
function groupRowsByKey(rows: EventRow[]): EventRow[][] {
  const rowsByKey = new Map<string, EventRow[]>();
  for (const row of sortByTime(rows)) {
    const name = JSON.stringify(row.key).toLowerCase();
    if (!rowsByKey.get(name)?.push(row)) rowsByKey.set(name, [row]);
  }
  return [...rowsByKey.values()];
}
