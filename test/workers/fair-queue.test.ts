import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { FairQueue } from "../../src/workers/fair-queue.js";

/** Tasks that run until `finishOldest` ends them. */
function createTasks(queue) {
  const startedNames = [];
  const running = [];
  return {
    startedNames,
    running,
    submit: (requester, name) =>
      queue.run(requester, () => {
        startedNames.push(name);
        return new Promise((finish) => running.push({ requester, finish }));
      }),
    async finishOldest() {
      await setImmediate();
      running.shift()?.finish();
      await setImmediate();
    },
  };
}

test("a caller with nothing running gets the next slot, ahead of another's many requests", async () => {
  const tasks = createTasks(new FairQueue({ total: 2, perCaller: 2, perRequester: 1 }));
  for (let index = 0; index < 50; index++) void tasks.submit({ callerId: "analyst" }, "analyst");
  void tasks.submit({ callerId: "teacher" }, "teacher");
  await tasks.finishOldest();
  expect(tasks.startedNames).toEqual(["analyst", "analyst", "teacher"]);
});

test("the requests of one caller take turns", async () => {
  const tasks = createTasks(new FairQueue({ total: 1, perCaller: 1, perRequester: 1 }));
  for (const name of ["a", "b"]) {
    const requester = { callerId: "key" };
    for (let index = 0; index < 4; index++) void tasks.submit(requester, name);
  }
  for (let index = 0; index < 8; index++) await tasks.finishOldest();
  expect(tasks.startedNames.join("")).toBe("aabababb");
});

test("no waiting task of a cancelled request starts, and its slot is free again", async () => {
  const tasks = createTasks(new FairQueue({ total: 1, perCaller: 1, perRequester: 1 }));
  const controller = new AbortController();
  const requester = { callerId: "key", signal: controller.signal };
  const outcomes = Promise.allSettled(["first", "second", "third"].map((name) => tasks.submit(requester, name)));
  void tasks.submit({ callerId: "key" }, "other");
  await setImmediate();
  controller.abort("cancelled");
  await tasks.finishOldest();
  expect(tasks.startedNames).toEqual(["first", "other"]);
  await tasks.finishOldest();
  expect((await outcomes).map(({ reason }) => reason)).toEqual([undefined, "cancelled", "cancelled"]);
});

test("a caller with a full queue is refused, and others are not", async () => {
  const tasks = createTasks(new FairQueue({ total: 2, perCaller: 1, perRequester: 1 }));
  const requester = { callerId: "analyst" };
  for (let index = 0; index <= 2_000; index++) void tasks.submit(requester, "analyst");
  await expect(tasks.submit(requester, "analyst")).rejects.toMatchObject({ code: "TRY_LATER" });
  void tasks.submit({ callerId: "teacher" }, "teacher");
  await setImmediate();
  expect(tasks.startedNames).toEqual(["analyst", "teacher"]);
});

test("in any order of arrival, every task runs once, within the limits", async () => {
  const requesters = ["a", "a", "a", "b", "b", "c"].map((callerId) => ({ callerId }));
  const operations = fc.array(fc.option(fc.constantFrom(...requesters)), { size: "medium" });
  const property = fc.asyncProperty(operations, async (arrivals) => {
    const tasks = createTasks(new FairQueue({ total: 4, perCaller: 3, perRequester: 2 }));
    for (const [index, requester] of arrivals.entries()) {
      if (requester) void tasks.submit(requester, index);
      await (requester ? setImmediate() : tasks.finishOldest());
      const running = tasks.running.map((task) => task.requester);
      expect(running.length).toBeLessThanOrEqual(4);
      expect(running.filter(({ callerId }) => callerId === requester?.callerId).length).toBeLessThanOrEqual(3);
      expect(running.filter((other) => other === requester).length).toBeLessThanOrEqual(2);
    }
    while (tasks.running.length > 0) await tasks.finishOldest();
    expect(tasks.startedNames.sort((a, b) => a - b)).toEqual([...arrivals.keys()].filter((index) => arrivals[index]));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
