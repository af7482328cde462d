export interface NamedEntity {
  id: string;
  name: string | null;
}

export function getDisplayName({ id, name }: NamedEntity): string {
  return name || id;
}

/** Uses the English locale, like the surrounding text, in which a German "1.000" would be read as 1. */
export function formatNumber(value: number, decimalCount = 0): string {
  return value.toLocaleString("en", { minimumFractionDigits: decimalCount, maximumFractionDigits: decimalCount });
}

export function formatDecimal(value: number | null | undefined): string {
  return typeof value === "number" ? formatNumber(value, 2) : "–";
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Never rounds a positive `fraction` to 0%, or one below 1 to 100%. */
export function formatPercent(fraction: number): string {
  if (fraction > 0 && fraction < 0.01) return "under 1%";
  return `${fraction < 1 ? Math.min(99, Math.round(fraction * 100)) : 100}%`;
}

export function formatDateTime(isoTimestamp: string): string {
  return new Date(isoTimestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function formatDuration(durationMs: number): string {
  const seconds = Math.round(durationMs / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
