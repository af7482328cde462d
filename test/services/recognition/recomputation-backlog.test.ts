import { RecomputationBacklog } from "../../../src/services/recognition/recomputation-backlog.js";

function createStatus(sessionId, overrides = {}) {
  const date = new Date(sessionId);
  return { sessionId, isModelChanged: true, reviewPriority: 0, closedAt: date, analyzedAt: date, ...overrides };
}

function takeAll(backlog) {
  return Array.from({ length: backlog.size }, () => backlog.takeNext());
}

test("flagged work comes first, then the newest, then results for which only the gallery has changed", () => {
  const backlog = new RecomputationBacklog();
  backlog.replaceAll([
    createStatus(1, { reviewPriority: 5 }),
    createStatus(2, { reviewPriority: 3 }),
    createStatus(3, { reviewPriority: 2 }),
    createStatus(4),
    createStatus(5, { isModelChanged: false, reviewPriority: 5 }),
    createStatus(6, { isModelChanged: false }),
  ]);
  expect(takeAll(backlog)).toEqual([2, 1, 4, 3, 5, 6]);
  expect(backlog.takeNext()).toBeNull();
});

test("a prepended session comes first, and only once", () => {
  const backlog = new RecomputationBacklog();
  backlog.replaceAll([1, 2, 3].map((id) => createStatus(id)));
  backlog.prependAll([createStatus(1)]);
  expect(takeAll(backlog)).toEqual([1, 3, 2]);
});

test("an old result gets its turn although newer ones keep becoming outdated", () => {
  const backlog = new RecomputationBacklog();
  const takenIds = Array.from({ length: 10 }, () => {
    backlog.replaceAll([createStatus(1), createStatus(2)]);
    return backlog.takeNext();
  });
  expect(takenIds).toEqual([2, 2, 2, 2, 2, 2, 2, 2, 2, 1]);
});
