import { findExcusedGaps, listDeclinedPeriods } from "../../src/workers/excused-gaps.js";

const EVENTS = [{ type: "DOWN", time: 0, key: "a" }];

/** Each batch is `[streamId, number, receivedAt, isEmpty]`, in order of arrival. Times are in ms. */
function listGaps({ batches, periods = [], earlierVersions = [], closedAt = 100, writtenSince = 5, ...session }) {
  const streamIds = [...new Set(batches.map(([streamId]) => streamId))];
  const gaps = findExcusedGaps({
    session: {
      closedAt: closedAt && new Date(closedAt),
      writtenSince: writtenSince && new Date(writtenSince),
      ...session,
    },
    streams: streamIds.map((externalId) => ({
      externalId,
      batches: batches
        .filter(([streamId]) => streamId === externalId)
        .map(([, number, , isEmpty]) => ({ number, events: isEmpty ? [] : EVENTS, edits: [] })),
    })),
    arrivals: batches.map(([streamId, number, time], arrival) => ({
      streamId,
      number,
      arrival,
      receivedAt: new Date(time),
    })),
    earlierVersions,
    declinedPeriods: periods.map(([from, to]) => ({ from, to })),
  });
  return gaps.map(({ cause, before, priorVersion }) => {
    const suffix = priorVersion ? ` after version ${priorVersion.versionNumber}` : "";
    return `${cause} ${before ? streamIds[before.stream] + before.batch : "end"}${suffix}`;
  });
}

const batches = [
  ["a", 0, 10],
  ["a", 1, 20],
  ["b", 0, 60],
  ["b", 1, 70],
];

test.each([
  ["between two batches", { periods: [[30, 50]] }, ["DECLINED b0"]],
  ["after the last batch", { periods: [[80, 90]] }, ["DECLINED end"]],
  ["that continues, in an open session", { periods: [[80, Infinity]], closedAt: null }, ["DECLINED end"]],
  ["after the hand-in", { periods: [[101, Infinity]] }, []],
  ["before the user's first recording", { periods: [[-Infinity, 3]], writtenSince: null }, ["DECLINED a0"]],
  ["that ended before an earlier recording", { periods: [[-Infinity, 3]] }, []],
  ["before an empty batch", { periods: [[80, 90]], batches: [...batches, ["c", 0, 99, true]] }, ["DECLINED end"]],
  ["between the hand-in and a late batch", { periods: [[110, 120]], batches: [...batches, ["b", 2, 130]] }, []],
  [
    "before the hand-in and a late batch",
    { periods: [[80, 90]], batches: [...batches, ["b", 2, 130]] },
    ["DECLINED b2", "DECLINED end"],
  ],
])("a period without consent %s", (_, history, expected) => {
  expect(listGaps({ batches, ...history })).toEqual(expected);
});

test("a version that could not be recorded has a gap at each break, and later versions don't inherit it", () => {
  expect(listGaps({ batches, wasRecordingUnavailable: true })).toEqual([
    "UNAVAILABLE a0",
    "UNAVAILABLE b0",
    "UNAVAILABLE end",
  ]);
  const earlierVersions = [{ wasRecordingUnavailable: true, batchesAtClose: 2, closedAt: new Date(30) }];
  expect(listGaps({ batches: [...batches, ["c", 0, 80]], earlierVersions })).toEqual([
    "UNAVAILABLE a0",
    "UNAVAILABLE b0",
  ]);
});

test.each([
  ["began after its hand-in", [[40, 50]], false, "DECLINED b0 after version 1"],
  ["began before its hand-in", [[25, 50]], false, "DECLINED b0"],
  ["follows a version that could not be recorded", [[40, 50]], true, "DECLINED b0"],
])("an earlier version's text, at a gap that %s", (_, periods, wasRecordingUnavailable, expected) => {
  const earlierVersions = [{ versionNumber: 1, batchesAtClose: 2, closedAt: new Date(30), wasRecordingUnavailable }];
  expect(listGaps({ batches, periods, earlierVersions }).at(-1)).toBe(expected);
});

test("the writing page needs consent even where the lawful basis doesn't", () => {
  const history = [
    { since: null, state: "NONE", mayRecord: true },
    { since: new Date(10), state: "GIVEN", mayRecord: true },
    { since: new Date(20), state: "WITHDRAWN", mayRecord: false },
  ];
  const withdrawal = { from: 20, to: Infinity };
  expect(listDeclinedPeriods(history, false)).toEqual([withdrawal]);
  expect(listDeclinedPeriods(history, true)).toEqual([{ from: -Infinity, to: 10 }, withdrawal]);
});
