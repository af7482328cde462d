import { setTimeout as sleep } from "node:timers/promises";
import { createSeededRandom } from "../../src/engine/math/random.js";
import { simulateUniformTyping } from "./simulated-class.js";
import { DAYS, StudentModel } from "./student-model.js";

const ACTIONS = ["enroll", "enroll", "enroll", "unenroll", "eraseSession", "eraseUser"];
const BATCH_TEXT = "hello";

/** Three request loops that run until a fault stops them: one sends batches, and two students enroll and erase. */
export class FaultWorkload {
  random = createSeededRandom(7);
  students = [new StudentModel("ada", 1), new StudentModel("ben", 2)];
  acknowledgedBatchCount = 0;
  #failures = Promise.resolve([]);

  /** Each loop runs until its first failed request. */
  start(client) {
    const pickItem = (items) => items[this.random.drawInteger(items.length)];
    const steps = [
      () => this.sendBatch(client),
      ...this.students.map((student) => () => student.runAction(client, pickItem(ACTIONS), pickItem(DAYS))),
    ];
    this.#failures = Promise.all(steps.map((step) => this.#repeatUntilFailure(step)));
  }

  /** Resolves to the error of each loop, once all have failed. */
  waitForFailures() {
    return this.#failures;
  }

  async #repeatUntilFailure(runStep) {
    try {
      for (;;) await runStep();
    } catch (error) {
      return error;
    }
  }

  /** Appends to the session "long". After a failure it sends the same batch again, as the recorder does. */
  async sendBatch(client) {
    const batch = this.acknowledgedBatchCount;
    const events = simulateUniformTyping(BATCH_TEXT, 1_000 * batch);
    await client.ingest({ sessionId: "long", userId: "cleo", batch, events });
    this.acknowledgedBatchCount++;
  }

  /** Resolves when three more batches have been acknowledged and a student's request for `action` is in flight. */
  async waitForPendingAction(action) {
    const minBatchCount = this.acknowledgedBatchCount + 3;
    const isReady = () =>
      this.acknowledgedBatchCount >= minBatchCount &&
      this.students.some(({ pendingRequest }) => pendingRequest?.action === action);
    let failures = null;
    void this.#failures.then((errors) => (failures = errors));
    while (!isReady()) {
      if (failures) throw failures[0];
      await sleep(2);
    }
  }

  /** Asserts that nothing acknowledged is lost. One unacknowledged batch may also be stored. */
  async expectConsistentState(client, installation) {
    const session = await client.getSession("long", "batchCount eventCount keystrokeCount missingBatches { from }");
    const { batchCount } = session;
    expect([0, 1]).toContain(batchCount - this.acknowledgedBatchCount);
    const keystrokeCount = BATCH_TEXT.length * batchCount;
    expect(session).toEqual({ batchCount, eventCount: 2 * keystrokeCount, keystrokeCount, missingBatches: [] });
    for (const student of this.students) await student.expectConsistentState(client, installation);
  }
}
