import { fork } from "node:child_process";
import { once } from "node:events";
import type { Comparison } from "../../src/engine/context-tree/compare.js";
import { extractWords } from "../../src/engine/context-tree/words.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import type { KeyEvent } from "../../src/engine/keystrokes/types.js";
import { connectToDatabase } from "../../src/store/database/connection.js";
import { getClient } from "../../src/store/database/client.js";
import { loadTrieRows } from "../../src/store/repositories/trie-rows.js";
import { readResidentMiB } from "../harness/measure.js";
import type { PlainTreesRequest } from "./plain-trees-process.js";

export interface PlainResult {
  /** The duration of the comparison only, excluding the request, the database and word extraction. */
  ms: number;
  /** In the order of `userIds`. */
  comparisons: Comparison[];
}

/** The baseline of `authorship`. */
export class PlainTrees {
  readonly userIds: string[] = [];
  private readonly child = fork(new URL("plain-trees-process.ts", import.meta.url), {
    execArgv: ["--import", "tsx", "--expose-gc", "--max-old-space-size=4096"],
  });

  /** Enrolls exactly the words that the server has enrolled. */
  async enrollFrom(databaseUrl: string): Promise<void> {
    const { db, close } = connectToDatabase(databaseUrl);
    for (const { id, externalId } of await getClient(db).user.findMany({ where: { profile: { isNot: null } } })) {
      await this.sendRequest({ enroll: (await loadTrieRows(db, [id])).flatMap(({ instances }) => instances) });
      this.userIds.push(externalId);
    }
    await close();
  }

  compare(events: KeyEvent[]): Promise<PlainResult> {
    const { keystrokes } = repair([{ batches: [{ number: 0, events, edits: [], focusLosses: [] }] }]);
    return this.sendRequest({ compare: extractWords(keystrokes) });
  }

  /** Returns the resident memory after a full garbage collection. */
  async measureMemoryMiB(): Promise<number> {
    await this.sendRequest({ collectGarbage: true });
    return readResidentMiB(this.child.pid).current;
  }

  stop(): void {
    this.child.kill();
  }

  private async sendRequest<Response>(request: PlainTreesRequest): Promise<Response> {
    this.child.send(request);
    return (await once(this.child, "message", { signal: AbortSignal.timeout(60_000) }))[0];
  }
}
