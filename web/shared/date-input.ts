// The value of an `<input type="datetime-local">` is in the browser's time zone, and has no offset.
const MS_PER_MINUTE = 60_000;

export function toDateInputValue(isoTimestamp: string | null | undefined): string {
  if (!isoTimestamp) return "";
  const date = new Date(isoTimestamp);
  return new Date(date.getTime() - MS_PER_MINUTE * date.getTimezoneOffset())
    .toISOString()
    .slice(0, "yyyy-mm-ddThh:mm".length);
}

/** Returns an ISO timestamp, or null for an empty input. */
export function parseDateInputValue(value: string): string | null {
  return value === "" ? null : new Date(value).toISOString();
}
