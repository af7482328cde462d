import { InputError } from "../../input-error.js";
import type { SessionName, SourceFile, TimeUnit } from "../../types.js";
import type { KeyIdentity } from "../keys/key-identity.js";
import { SessionMap } from "../sessions/session-map.js";
import type { TableReader } from "./table-reader.js";
import { toMilliseconds } from "./time-unit.js";

interface ColumnStatistics {
  index: number;
  title: string;
  /** How often the value changes between consecutive rows of one session. */
  changeCount: number;
  /** The time differences at the first of those changes, in the file's unit. */
  changeSteps: number[];
  /** How often the key changes between such rows while the value doesn't. */
  keyChangeCount: number;
  hasChangeBetweenSessions: boolean;
}

interface PreviousRow {
  cells: readonly string[];
  time: number;
  key?: KeyIdentity;
}

/** Titles that suggest a unit of work or a person, but not which. */
const GROUPING_TITLE =
  /^(?:task|trial|block|essay|text|document|doc|prompt|attempt|rep|repetition|round|run|day|condition|test|file|writer|author|uid|pid)(?:id|name|index|number|no)?$/;

const MAX_SAMPLED_CHANGE_COUNT = 1000;
/** A column separates sessions if time runs backward or pauses at this fraction of its changes. */
const MIN_BOUNDARY_FRACTION = 0.75;
const MIN_SESSION_PAUSE_MS = 60_000;

/** Finds a user or session column with an unknown title. Ignoring it would merge different sessions or users. */
export class UnreadColumnChecker<Column extends string> {
  private readonly columns: ColumnStatistics[];
  private readonly previousRows = new SessionMap<PreviousRow>(() => ({ cells: [], time: 0 }));
  private latestRow: PreviousRow | undefined;
  /** The number of pairs of consecutive rows in one session. */
  private pairCount = 0;
  /** Negative if the table lists the newest row first. */
  private timeDirection = 0;

  constructor(
    private readonly source: SourceFile,
    private readonly table: TableReader<Column | "user" | "session">,
  ) {
    const { line, dialect } = table.header;
    const headerRow = source.prefix.rows.find(
      (row) => row.line === line && row.dialect.delimiter === dialect.delimiter,
    );
    const readIndices = table.listReadIndices();
    this.columns = (headerRow?.titles ?? []).flatMap((title, index) =>
      title === "" || readIndices.includes(index)
        ? []
        : [{ index, title, changeCount: 0, changeSteps: [], keyChangeCount: 0, hasChangeBetweenSessions: false }],
    );
  }

  /** Call for each row of the first pass. */
  addRow(cells: readonly string[], session: SessionName, time: number, key: KeyIdentity): void {
    if (this.columns.length === 0) return;
    const previous = this.previousRows.getOrCreate(session);
    if (this.latestRow && this.latestRow !== previous) this.switchSession(this.latestRow, cells);
    if (previous.key) this.compareRows(previous, { cells, time, key });
    previous.cells = cells;
    previous.time = time;
    previous.key = key;
    this.latestRow = previous;
  }

  /** Throws if a column separates sessions or users, and reports the columns that might. */
  check(unit: TimeUnit): void {
    const { source, table } = this;
    const isUserUnknown = !table.hasColumn("user") && !source.hasUserPattern;
    for (const column of this.columns) {
      const title = table.header.cells[column.index].trim();
      const argument = /^[\w.-]+$/.test(title) ? title : column.title;
      const hasValuePerSession = column.changeCount === 0 && column.hasChangeBetweenSessions;
      if (this.isSessionBoundary(column, unit) || (isUserUnknown && hasValuePerSession)) {
        const reason = `the column ${JSON.stringify(title)} seems to separate sessions or users, which would be merged. Use ${this.listOptions(argument, isUserUnknown)}, or --ignore-column ${argument}.`;
        throw new InputError(source.path, table.header.line, reason);
      }
      const isRowNumber = column.changeCount === this.pairCount;
      if (!isRowNumber && (isUserUnknown || (column.changeCount > 0 && !table.hasColumn("session"))))
        source.reportSkipped(`columns titled ${JSON.stringify(title)} (use --column if it names the user or session)`);
    }
  }

  private switchSession(latestRow: PreviousRow, cells: readonly string[]): void {
    for (const column of this.columns)
      column.hasChangeBetweenSessions ||= latestRow.cells[column.index] !== cells[column.index];
    // V8 stores cells as slices of the file chunk, so keeping a row of each session uncopied would retain the file.
    latestRow.cells = JSON.parse(JSON.stringify(latestRow.cells)) as string[];
  }

  private compareRows(previous: PreviousRow, { cells, time, key }: PreviousRow): void {
    this.pairCount++;
    this.timeDirection += Math.sign(time - previous.time);
    for (const column of this.columns) {
      if (cells[column.index] === previous.cells[column.index]) column.keyChangeCount += Number(key !== previous.key);
      else if (column.changeCount++ < MAX_SAMPLED_CHANGE_COUNT) column.changeSteps.push(time - previous.time);
    }
  }

  private isSessionBoundary(
    { title, changeCount, changeSteps, keyChangeCount }: ColumnStatistics,
    unit: TimeUnit,
  ): boolean {
    if (changeCount === 0) return false;
    const hasBothNames =
      this.table.hasColumn("session") && (this.table.hasColumn("user") || this.source.hasUserPattern);
    if (!hasBothNames && GROUPING_TITLE.test(title)) return true;
    // A session has many rows and keys. This excludes row numbers, and columns that follow from the key.
    if (2 * changeCount >= this.pairCount || keyChangeCount < changeCount) return false;
    const isBoundary = (step: number): boolean =>
      step * this.timeDirection < 0 || (!hasBothNames && Math.abs(toMilliseconds(step, unit)) >= MIN_SESSION_PAUSE_MS);
    return changeSteps.filter(isBoundary).length >= MIN_BOUNDARY_FRACTION * changeSteps.length;
  }

  private listOptions(title: string, isUserUnknown: boolean): string {
    const sessionTitle = this.table.header.titles.session;
    const sessionOption = `--column session=${sessionTitle ? `${sessionTitle}+` : ""}${title}`;
    return isUserUnknown ? `--column user=${title}, ${sessionOption}` : sessionOption;
  }
}
