import { createHash } from "node:crypto";
import { Prisma } from "../generated/client.js";

const PREPARED_MARKER = "/* prepared */";

/**
 * Put this at the start of a frequent statement to have each connection plan it once: planning the statement that
 * stores a batch takes longer than executing it. The statement's text must be constant, since a connection keeps
 * every prepared statement until it closes.
 */
export const PREPARED = Prisma.raw(PREPARED_MARKER);

/** The driver prepares any statement with a name. The embedded gateway requires that equal names have equal texts. */
export function getStatementName({ sql }: { sql: string }): string {
  return sql.startsWith(PREPARED_MARKER) ? createHash("sha1").update(sql).digest("hex") : "";
}
