// A roster as text that is pasted from a spreadsheet or a CSV file: an ID, a name and any groups on each line.
import Papa from "papaparse/papaparse.min.js";

export interface RosterRow {
  userId: string;
  name: string | null;
  groups: string[];
}

const DELIMITERS = ["\t", ";", ","];
const HEADER_PATTERN = /^((user|student)[ _-]?)?id$/i;

/** Throws an error that names the line, if the text is ambiguous. */
export function parseRoster(text: string): RosterRow[] {
  // A name such as "Doe, Jane" is not quoted in text that is copied from a spreadsheet, which has tabs.
  const firstLine = text
    .replace(/"[^"]*"/g, "")
    .trimStart()
    .split("\n", 1)[0];
  const delimiter = DELIMITERS.find((candidate) => firstLine.includes(candidate)) ?? ",";
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors.length > 0) throw new Error(`Line ${(errors[0].row ?? 0) + 1} has a quotation mark that isn't closed.`);
  const rows = new Map<string, RosterRow>();
  data.forEach((cells, index) => {
    const [userId, name, ...groups] = cells.map((cell) => cell.trim());
    if (cells.every((cell) => cell.trim() === "") || (rows.size === 0 && HEADER_PATTERN.test(userId))) return;
    if (userId === "") throw new Error(`Line ${index + 1} has no ID.`);
    if (cells.length === 1 && DELIMITERS.some((other) => userId.includes(other)))
      throw new Error(`Line ${index + 1} separates its columns in another way than the first line.`);
    if (rows.has(userId)) throw new Error(`Line ${index + 1} repeats the ID “${userId}”.`);
    rows.set(userId, { userId, name: name || null, groups: groups.filter(Boolean) });
  });
  return [...rows.values()];
}

export function formatRoster(rows: readonly RosterRow[]): string {
  return Papa.unparse(
    rows.map(({ userId, name, groups }) => [userId, name ?? "", ...groups]),
    { quotes: (cell) => /[;\t]/.test(String(cell)), newline: "\n" },
  );
}
