import { LIMITS } from "../../../src/common/limits.js";
import { QUERY_COSTS } from "../../../src/common/query-budget.js";
import { RequestScope } from "../../../src/services/queries/request-scope.js";

function createScope() {
  const calls = [];
  const analysis = { run: async (name, input, options) => calls.push(options) };
  const scope = new RequestScope({ analysis }, { institutionId: 1, id: "key" });
  return {
    scope,
    calls,
    verify: (session, userId = 1) => scope.app.analysis.run("verifySession", { session, userId }),
  };
}

// Each of these costs the whole budget, so a second charge exceeds it.
describe.each([
  ["events", { id: 1, eventCount: LIMITS.query.cost / QUERY_COSTS.storedEvent, byteCount: 0 }],
  ["bytes", { id: 1, eventCount: 0, byteCount: LIMITS.query.cost / QUERY_COSTS.storedByte }],
])("a session with many %s", (_, session) => {
  test("is charged once for a query's first tasks, and then for each", async () => {
    const { verify, calls } = createScope();
    for (let userId = 0; userId < 8; userId++) await verify(session, userId);
    await expect(verify(session, 8)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
    expect(calls).toHaveLength(8);
  });

  test("is charged once for the fields that share a task", async () => {
    const { scope, calls } = createScope();
    await scope.app.analysis.run("projectTypings", Array(100).fill({ session }));
    expect(calls).toHaveLength(1);
  });

  test("is verified once for equal fields of a query, but for each field of a mutation", async () => {
    const [query, mutation] = [createScope(), createScope()];
    query.scope.startQuery();
    for (const { verify } of [query, mutation]) await Promise.all([verify(session), verify(session)]);
    expect([query.calls.length, mutation.calls.length]).toEqual([1, 2]);
  });
});

test("a request's tasks move to a bulk thread when they become many", async () => {
  const { verify, calls } = createScope();
  for (let id = 0; id < 15; id++) await verify({ id, eventCount: 100, byteCount: 1_000 });
  expect(calls.map(({ isBulk }) => isBulk)).toEqual([...Array(12).fill(false), true, true, true]);
});
