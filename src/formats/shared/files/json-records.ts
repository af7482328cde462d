import { JSONParser } from "@streamparser/json";
import type { z } from "zod";
import { InputError } from "../../input-error.js";
import { readText, splitAfterLines } from "./text-file.js";
import type { SourceFile } from "../../types.js";

export interface JsonRecord {
  value: unknown;
  /** The line on which the value ends. */
  line: number;
}

/** Yields the values at `jsonPath` (such as `$.*`) in batches. Accepts concatenated documents, as in JSON Lines. */
export async function* readJsonRecords(source: SourceFile, jsonPath: string): AsyncGenerator<JsonRecord[]> {
  const parser = new JSONParser({ paths: [jsonPath], keepStack: false, separator: "", stringBufferSize: 65_536 });
  const records: JsonRecord[] = [];
  let line = 1;
  parser.onValue = ({ value }) => records.push({ value, line });
  // The parser's message is discarded because it would quote typed text.
  parser.onError = () => {
    throw new InputError(source.path, line, "the JSON is malformed or truncated.");
  };
  for await (const chunk of readText(source)) {
    for (const text of splitAfterLines(chunk)) {
      parser.write(text);
      if (text.endsWith("\n")) line++;
    }
    yield records.splice(0);
  }
  parser.end();
}

/** Validates `record` against `schema`. The error names the invalid field but never quotes its value. */
export function parseRecord<Value>(
  path: string,
  schema: z.ZodType<Value>,
  record: JsonRecord,
  recordLabel = "the row",
): Value {
  const { data, error } = schema.safeParse(record.value);
  if (!error) return data;
  const [
    {
      path: [field],
      code,
      message,
    },
  ] = error.issues;
  const cause = code === "custom" ? `: it ${message}` : "";
  const reason =
    field === undefined ? `${recordLabel} is not an object.` : `${recordLabel} has no valid ${String(field)}${cause}.`;
  throw new InputError(path, record.line, reason);
}
