import { findCodeByKeyCode, getCodeForKey } from "../../../engine/keystrokes/layout.js";
import { InputError } from "../../input-error.js";
import type { SourceFile, TableOptions } from "../../types.js";
import { isNumericKey, type KeyIdentity, parseKey, UNKNOWN_KEY, UNKNOWN_KEY_CATEGORY } from "./key-identity.js";

/** A distinct cell of the column. */
interface KeyEntry {
  cell: string;
  key: KeyIdentity;
  rowCount: number;
  firstLine: number;
}

/** One key has two rows in an event table, and is never a reason to reject a file. */
const MAX_ODD_KEY_ROW_COUNT = 2;
/** Above these fractions of the rows, the column is being misread and doesn't merely contain odd keys. */
const MAX_UNKNOWN_FRACTION = 0.5;
const MAX_UNKNOWN_NUMBER_FRACTION = 0.2;
/** Spaces are about 15% of the keystrokes of prose. */
const MAX_BLANK_FRACTION = 0.05;
/** In ASCII, `l` and `p` to `z` are over a third of English letters. As browser codes they are F1 to F11, or unused. */
const MIN_FUNCTION_KEY_FRACTION = 0.1;
/** What a touch keyboard or an input method reports for every key. */
const INPUT_METHOD_KEY_CODE = 229;

/** Parses the cells of a table's key column, caching the result for each distinct cell. */
export class KeyColumnReader {
  private readonly entryByCell = new Map<string, KeyEntry>();
  private readonly keyCodes: TableOptions["keyCodes"];

  /** If `title` is `keycode`, then `8` is Backspace and not the digit. */
  constructor(
    private readonly source: SourceFile,
    title: string | undefined,
  ) {
    this.keyCodes = source.tableOptions.keyCodes ?? (title === "keycode" ? "browser" : undefined);
  }

  readKey(passSource: SourceFile, cell: string, line: number): KeyIdentity {
    const entry = this.entryByCell.get(cell) ?? this.addEntry(cell, line);
    entry.rowCount++;
    if (entry.key === UNKNOWN_KEY) passSource.reportSkipped(UNKNOWN_KEY_CATEGORY);
    return entry.key;
  }

  /** Call between the two passes. Throws if the column is ambiguous. Later reads use the inferred letter case. */
  finishFirstPass(): void {
    if (!this.source.tableOptions.blankKey) this.checkBlankKeys();
    if (!this.source.tableOptions.keyCodes) this.checkNumbers();
    const reason = "most keys are neither a character nor a known name. Name the key column with --column key=TITLE.";
    const isUnknownName = ({ key, cell }: KeyEntry): boolean =>
      key === UNKNOWN_KEY && cell !== "" && !isNumericKey(cell);
    this.rejectIfFrequent(isUnknownName, MAX_UNKNOWN_FRACTION, reason);
    this.resolveLetterCase();
  }

  private addEntry(slicedCell: string, firstLine: number): KeyEntry {
    // V8 stores a cell as a slice of the file chunk, so caching it uncopied would retain the whole chunk.
    const cell = structuredClone(slicedCell);
    const isSpace = cell === "" && this.source.tableOptions.blankKey === "space";
    const key = parseKey(isSpace ? " " : cell, this.keyCodes) ?? UNKNOWN_KEY;
    const entry = { cell, key, rowCount: 0, firstLine };
    this.entryByCell.set(cell, entry);
    return entry;
  }

  private checkBlankKeys(): void {
    if (this.countRows(({ key }) => key.key === " " || key.code === "Space" || key.keyCode === 32) > 0) return;
    const reason =
      "many keys are blank and none is Space, as when a program trims cells. Use --blank-key space or --blank-key unidentified.";
    this.rejectIfFrequent(({ cell }) => cell === "", MAX_BLANK_FRACTION, reason);
  }

  private checkNumbers(): void {
    const hint =
      "Use --key-codes ascii for character codes, or --key-codes browser for a browser's or Windows' key codes.";
    const isUnknownNumber = ({ cell, key }: KeyEntry): boolean => key === UNKNOWN_KEY && isNumericKey(cell);
    if (!this.keyCodes) {
      return this.rejectIfFrequent(isUnknownNumber, MAX_UNKNOWN_NUMBER_FRACTION, `the keys are numbers. ${hint}`);
    }
    const countRange = (min: number, max: number): number =>
      this.countRows(({ key: { keyCode = 0 } }) => keyCode >= min && keyCode <= max);
    const lowercaseCount = countRange(97, 122);
    const functionKeyCount = countRange(108, 108) + countRange(112, 122);
    if (lowercaseCount > countRange(65, 90) && functionKeyCount > MIN_FUNCTION_KEY_FRACTION * lowercaseCount) {
      const reason = `the key codes look like ASCII: as browser codes, most would be function and numpad keys. ${hint}`;
      this.rejectIfFrequent(({ key: { keyCode = 0 } }) => keyCode >= 97 && keyCode <= 122, 0, reason);
    }
    const isUnassigned = (entry: KeyEntry): boolean => {
      const { keyCode } = entry.key;
      if (keyCode === undefined) return isUnknownNumber(entry) && parseInt(entry.cell) !== 0;
      return keyCode !== INPUT_METHOD_KEY_CODE && findCodeByKeyCode(keyCode) === undefined;
    };
    const reason = `many key codes are not a browser's. ${hint} Convert scan codes to key names.`;
    this.rejectIfFrequent(isUnassigned, MAX_UNKNOWN_NUMBER_FRACTION, reason);
  }

  /**
   * A letter is a key label, and not the typed character, if the column has no lowercase letter, or has Shift but no
   * uppercase letter. Its case then follows from Shift and CapsLock.
   */
  private resolveLetterCase(): void {
    const hasKey = (pattern: RegExp): boolean =>
      this.countRows(({ key }) => pattern.test(key.key ?? key.code ?? "")) > 0;
    if (hasKey(/^\p{Ll}$/u) && (hasKey(/^\p{Lu}$/u) || !hasKey(/^Shift/))) return;
    for (const entry of this.entryByCell.values()) {
      const { key = "" } = entry.key;
      if (/^[A-Za-z]$/.test(key)) entry.key = { code: getCodeForKey(key) };
    }
  }

  private countRows(predicate: (entry: KeyEntry) => boolean): number {
    let rowCount = 0;
    for (const entry of this.entryByCell.values()) if (predicate(entry)) rowCount += entry.rowCount;
    return rowCount;
  }

  private rejectIfFrequent(predicate: (entry: KeyEntry) => boolean, maxFraction: number, reason: string): void {
    const maxRowCount = Math.max(MAX_ODD_KEY_ROW_COUNT, maxFraction * this.countRows(() => true));
    if (this.countRows(predicate) <= maxRowCount) return;
    throw new InputError(this.source.path, [...this.entryByCell.values()].find(predicate)?.firstLine ?? null, reason);
  }
}
