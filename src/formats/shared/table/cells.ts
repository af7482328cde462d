// Parses numbers, times and missing values as spreadsheets and data tools write them.

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?$/i;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:[.,]\d+)?)(Z|[+-]\d\d:?\d\d)?$/;

/** Matches a Unix time that a spreadsheet has rounded, such as 1.47195E+12. */
const ROUNDED_TIMESTAMP = /^\d[.,]\d{1,7}e\+?(?:09|[1-9]\d)$/i;

/** Matches the missing-value markers of spreadsheets, R, pandas and SQL. */
const MISSING_VALUE = /^(?:|-|#?n\/?a|nan|null|none|\\N)$/i;

/** Narrower than MISSING_VALUE, since "Nan" and "NA" can be names. Also matches spreadsheet errors such as #REF!. */
const MISSING_NAME = /^(?:|NaN|NULL|n\/a|#?N\/A|#[A-Z/0]+[!?])$/;

/** Matches the label of a spreadsheet's summary row, whose other cells look like data. */
const SUMMARY_LABEL = /^(?:(?:grand )?totals?|sum|mean|average)$/i;

/** Accepts a decimal point or comma. Returns NaN for other text and for a rounded timestamp. */
export function parseNumber(text: string): number {
  return NUMBER.test(text) && !isRoundedTimestamp(text) ? Number(text.replace(",", ".")) : NaN;
}

/**
 * Parses a number, or an ISO 8601 timestamp to milliseconds. Returns NaN otherwise. A timestamp without a zone is read
 * as UTC, since only intervals matter.
 */
export function parseTime(text: string): number {
  const number = parseNumber(text);
  if (!Number.isNaN(number)) return number;
  const [, date, time, zone = "Z"] = DATE_AND_TIME.exec(text) ?? [];
  return date ? Date.parse(`${date}T${time.replace(",", ".")}${zone}`) : NaN;
}

export function isRoundedTimestamp(text: string): boolean {
  return ROUNDED_TIMESTAMP.test(text);
}

export function isMissingValue(text: string): boolean {
  return MISSING_VALUE.test(text);
}

export function isMissingName(text: string): boolean {
  return MISSING_NAME.test(text) || isRoundedTimestamp(text);
}

export function isSummaryLabel(text: string): boolean {
  return SUMMARY_LABEL.test(text);
}

export function isNonBlank(cell: string): boolean {
  return cell.trim() !== "";
}
