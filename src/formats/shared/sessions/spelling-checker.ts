import { InputError } from "../../input-error.js";
import type { SessionRow } from "../../types.js";

/**
 * Rejects user or session names that differ only in case or character width, because it is ambiguous whether they
 * identify one user or session or two.
 */
export class SpellingChecker {
  private readonly firstByFoldedName = new Map<string, { spelling: string; line: number }>();
  private previousRow: SessionRow | undefined;

  constructor(private readonly path: string) {}

  checkRow(row: SessionRow): void {
    const { user, session, line } = row;
    if (user === this.previousRow?.user && session === this.previousRow.session) return;
    this.previousRow = row;
    this.checkName("user", JSON.stringify([user]), line);
    this.checkName("session", JSON.stringify([user, session]), line);
  }

  private checkName(column: string, spelling: string, line: number): void {
    const foldedName = spelling.normalize("NFKC").toLowerCase();
    const first = this.firstByFoldedName.get(foldedName);
    if (!first) this.firstByFoldedName.set(foldedName, { spelling, line });
    else if (first.spelling !== spelling) {
      const reason = `${column} differs from line ${first.line}'s only in case or width. Spell them alike, or rename one.`;
      throw new InputError(this.path, line, reason);
    }
  }
}
