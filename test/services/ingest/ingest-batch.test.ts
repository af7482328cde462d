import { LIMITS } from "../../../src/common/limits.js";
import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";

const fixture = useServer();
const ingestText = (sessionId, text, overrides = {}) =>
  fixture.admin.ingest({ sessionId, userId: "ada", events: simulateUniformTyping(text), ...overrides });
const listWords = async (id) => (await fixture.admin.getSession(id, "words { text }")).words.map(({ text }) => text);
const listTrieWords = async (id) =>
  (await fixture.admin.getUser(id, "trie(depth: 20) { path timings { PR } }")).trie
    .filter(({ timings }) => timings.length)
    .map(({ path }) => path);

test("a batch is returned exactly as it was sent", async () => {
  const events = [
    { type: "DOWN", time: 0.1 + 0.2, code: "KeyE", key: "é", keyCode: 69, repeat: false, modifiers: ["SHIFT"] },
    { type: "UP", time: 1767225600000.25, code: null, key: "\0", keyCode: null, repeat: null, modifiers: null },
  ];
  const edits = [{ time: 1.5, inputType: "insertFromPaste", position: 0, text: "<b>'; --", removed: 3 }];
  await ingestText("exact", "", { events, edits, focusLosses: [9], device: { platform: "Linux", touch: false } });
  expect(
    await fixture.admin.getSession(
      "exact",
      `eventCount events { type time code key keyCode repeat modifiers } edits { time inputType position text removed }
       streams { id device { platform touch } }`,
    ),
  ).toEqual({
    eventCount: 2,
    events,
    edits,
    streams: [{ id: "default", device: { platform: "Linux", touch: false } }],
  });
});

test("the API returns the intervals of the paper's Figure 1", async () => {
  const times = [10, 64, 89, 117, 122, 140, 192, 256, 288, 320, 349, 387, 420, 448];
  const events = simulateUniformTyping("the sun").map((event, index) => ({ ...event, time: times[index] }));
  await ingestText("figure-1", "", { events });
  expect((await fixture.admin.getSession("figure-1", "words { text PR RP PP RR }")).words).toEqual([
    { text: "the", PR: [54, 28, 18], RP: [25, 5], PP: [79, 33], RR: [53, 23] },
    { text: "sun", PR: [32, 38, 28], RP: [29, 33], PP: [61, 71], RR: [67, 61] },
  ]);
});

test("a repeated batch is stored once, and its number can't be used for other events", async () => {
  expect(await ingestText("twice", "hello")).toEqual({ duplicate: false, late: false });
  expect(await ingestText("twice", "hello")).toEqual({ duplicate: true, late: false });
  expect(await captureError(ingestText("twice", "other"))).toBe(
    "CONFLICT: Batch 0 of this stream is already stored with other events. A recorder that restarts needs a new streamId.",
  );
  expect(await fixture.admin.getSession("twice", "eventCount batchCount")).toEqual({ eventCount: 10, batchCount: 1 });
});

test("batches out of order are read in order, and no word spans a missing one", async () => {
  const ingestPart = (batch, text) =>
    ingestText("gaps", "", { batch, events: simulateUniformTyping(text, 400 * batch) });
  await ingestPart(3, "gh");
  await ingestPart(0, "ab");
  expect(await fixture.admin.getSession("gaps", "missingBatches { streamId from to }")).toEqual({
    missingBatches: [{ streamId: "default", from: 1, to: 3 }],
  });
  expect(await listWords("gaps")).toEqual(["ab", "gh"]);
  await Promise.all([ingestPart(2, "ef"), ingestPart(1, "cd")]);
  expect(await fixture.admin.getSession("gaps", "missingBatches { from }")).toEqual({ missingBatches: [] });
  expect(await listWords("gaps")).toEqual(["abcdefgh"]);
});

test("each stream has its own clock and batch numbers", async () => {
  await ingestText("tabs", "one", { streamId: "a" });
  await ingestText("tabs", "two", { streamId: "b" });
  expect(await listWords("tabs")).toEqual(["one", "two"]);
  expect((await fixture.admin.getSession("tabs", 'events(streamId: "b", first: 1) { key }')).events).toEqual([
    { key: "t" },
  ]);
});

test("concurrent first batches, each sent three times, are each stored once", async () => {
  const receipts = await Promise.all(
    Array.from({ length: 60 }, (_, index) =>
      ingestText(`race-${index % 2}`, "abc", { userId: "racer", courseId: "new", batch: (index >> 1) % 10 }),
    ),
  );
  expect(receipts.filter(({ duplicate }) => !duplicate)).toHaveLength(20);
  expect(await fixture.admin.getSession("race-1", "eventCount batchCount")).toEqual({ eventCount: 60, batchCount: 10 });
});

test("if two users create the same session concurrently, one succeeds and the other is rolled back", async () => {
  const outcomes = await Promise.allSettled(
    ["left", "right"].map((userId, batch) => ingestText("contested", "ab", { userId, batch })),
  );
  expect(outcomes.filter(({ reason }) => reason).map(({ reason }) => reason.message)).toEqual([
    'Session "contested" belongs to another user, and that can\'t change.',
  ]);
  expect(
    [await fixture.admin.getUser("left", "id"), await fixture.admin.getUser("right", "id")].filter(Boolean),
  ).toHaveLength(1);
});

test("a later batch may set the course, but not change it", async () => {
  await ingestText("course-later", "ab");
  await ingestText("course-later", "ab", { batch: 1, courseId: "maths" });
  await ingestText("course-later", "ab", { batch: 2 });
  expect(await captureError(ingestText("course-later", "ab", { batch: 3, courseId: "art" }))).toMatch(
    /^CONFLICT: .* not created with that courseId/,
  );
  expect(await fixture.admin.getSession("course-later", "course { id } batchCount")).toEqual({
    course: { id: "maths" },
    batchCount: 3,
  });
});

describe("an invalid batch is rejected entirely, and the error names the field without quoting a key", () => {
  const buildBatchWithEvent = (event) => ({
    events: [...simulateUniformTyping("ab"), { type: "DOWN", time: 1, key: "SECRET", ...event }],
  });
  test.each([
    [
      buildBatchWithEvent({ time: 1e300 }),
      "BAD_USER_INPUT: events[4].time must be a number of milliseconds within ±100000000000000.",
    ],
    [
      buildBatchWithEvent({ time: "SECRET" }),
      "BAD_USER_INPUT: input.events[4].time: Float cannot represent non numeric value.",
    ],
    [
      buildBatchWithEvent({ time: undefined }),
      'BAD_USER_INPUT: input.events[4]: Field "time" of required type "Float!" was not provided.',
    ],
    [
      buildBatchWithEvent({ type: "SECRET" }),
      'BAD_USER_INPUT: input.events[4].type: The value is not one of "KeyEventType".',
    ],
    [
      buildBatchWithEvent({ key: "SECRET".repeat(50) }),
      "LIMIT_EXCEEDED: events[4].key has 300 characters; the limit is 128.",
    ],
    [
      { batch: undefined, ...buildBatchWithEvent({}) },
      'BAD_USER_INPUT: input: Field "batch" of required type "Int!" was not provided.',
    ],
    [{ batch: -1 }, "BAD_USER_INPUT: batch is -1; the minimum is 0."],
    [{ userId: "" }, "BAD_USER_INPUT: userId is empty."],
    [{ userId: "a\0b" }, "BAD_USER_INPUT: userId contains a control character or an unpaired surrogate."],
    [
      { edits: [{ time: 0, inputType: "insertText", position: -1 }] },
      "BAD_USER_INPUT: edits[0].position is -1; the minimum is 0.",
    ],
    [
      { events: simulateUniformTyping("a".repeat(25_001)) },
      "LIMIT_EXCEEDED: The batch has 50002 events; the limit is 50000.",
    ],
    [
      { edits: [{ time: 0, inputType: "deleteContentBackward", position: 0, removed: 2_000_001 }] },
      "LIMIT_EXCEEDED: edits[0].removed is 2000001; the limit is 2000000.",
    ],
    [
      { focusLosses: [0, -1e15] },
      "BAD_USER_INPUT: focusLosses[1] must be a number of milliseconds within ±100000000000000.",
    ],
  ])("case %#", async (input, expected) => {
    expect(await captureError(ingestText("bad", "ab", input))).toBe(expected);
    expect(await fixture.admin.getSession("bad", "id")).toBeNull();
    expect(fixture.server.stdout + fixture.server.stderr).not.toContain("SECRET");
  });

  test("a body that isn't JSON, or is too large, is also rejected", async () => {
    const postForErrors = async (body) => (await (await fixture.admin.post(body)).json()).errors;
    expect(await postForErrors('{"key": SECRET')).toEqual([
      { message: "The body is not JSON in UTF-8.", extensions: { code: "BAD_USER_INPUT" } },
    ]);
    expect(await postForErrors(" ".repeat(LIMITS.bodyBytes + 1))).toMatchObject([
      { extensions: { code: "LIMIT_EXCEEDED" } },
    ]);
  });
});

test("a batch can have 10,000 events, and a full session rejects new batches but acknowledges a duplicate", async () => {
  await ingestText("full", "ab".repeat(2_500));
  expect(await fixture.admin.getSession("full", "eventCount keystrokeCount")).toEqual({
    eventCount: 10_000,
    keystrokeCount: 5_000,
  });
  await fixture.installation.runSql(`UPDATE "Session" SET "eventCount" = $1 WHERE "externalId" = 'full'`, [
    LIMITS.eventsPerSession,
  ]);
  expect(await captureError(ingestText("full", "a", { batch: 1 }))).toMatch(/^LIMIT_EXCEEDED: The session is full/);
  expect(await ingestText("full", "ab".repeat(2_500))).toMatchObject({ duplicate: true });
});

test("closing is idempotent, and keeps the first final text", async () => {
  await ingestText("closed", "hi");
  await fixture.admin.close("closed");
  await fixture.admin.close("closed", "\uFEFFhi\0 =1+1");
  await fixture.admin.close("closed", "\uFEFFhi\0 =1+1");
  expect(await captureError(fixture.admin.close("closed", "else"))).toMatch(
    /^CONFLICT: The session was closed with another final text/,
  );
  expect(await fixture.admin.getSession("closed", "finalText")).toEqual({ finalText: "\uFEFFhi\0 =1+1" });
  expect(await captureError(fixture.admin.close("nothing"))).toBe('NOT_FOUND: There is no session "nothing".');
});

test("a late batch is stored, but enters the profile only after unenrolling and enrolling again", async () => {
  await ingestText("late", "early ", { userId: "lee" });
  await fixture.admin.enroll("late");
  expect(
    await ingestText("late", "", { userId: "lee", batch: 1, events: simulateUniformTyping("later", 5_000) }),
  ).toEqual({
    duplicate: false,
    late: true,
  });
  expect(await listWords("late")).toEqual(["early", "later"]);
  expect(await fixture.admin.getSession("late", "lateBatchCount enrollment { batchCount voucherName }")).toEqual({
    lateBatchCount: 1,
    enrollment: { batchCount: 1, voucherName: "admin" },
  });

  await fixture.admin.enroll("late");
  await fixture.installation.runJson(["rebuild"]);
  expect(await listTrieWords("lee")).toEqual(["early"]);

  await fixture.admin.unenroll("late");
  await fixture.admin.enroll("late");
  expect(await listTrieWords("lee")).toEqual(["early", "later"]);
});
