import { buildHighlightRuns } from "../../../web/review/session/highlights.js";
import { buildTimelineRuns } from "../../../web/review/session/timeline-runs.js";

const RANGES = {
  passages: [
    { from: 0, to: 100, verdict: "MATCH" },
    { from: 100, to: 200, verdict: "MISMATCH" },
    { from: 200, to: 300, verdict: "INSUFFICIENT_DATA" },
  ],
  setAside: [
    { from: 50, to: 60, reason: "TOUCH_KEYBOARD" },
    { from: 150, to: 160, reason: "INPUT_METHOD" },
  ],
};

const createStep = (overrides) => ({ removed: 0, text: "a", origin: "TYPED", survives: true, ...overrides });
const createTypedSteps = (from, to, survives = true) =>
  Array.from({ length: to - from }, (_, offset) => createStep({ keystroke: from + offset, survives }));
const createRemoval = (removed) => createStep({ text: "", removed, keystroke: null });
const summarizeRuns = (steps) =>
  buildTimelineRuns(steps, RANGES).map(({ highlight, insertedLength, isDeleted }) => [
    highlight,
    insertedLength,
    isDeleted,
  ]);

test.each([
  [0, 4, "MATCH"],
  [45, 49, "MATCH"],
  [47, 50, "TOUCH_KEYBOARD"],
  [59, 63, "TOUCH_KEYBOARD"],
  [60, 64, "MATCH"],
  [100, 104, "MISMATCH"],
  [150, 154, "INPUT_METHOD"],
  [200, 204, "UNDECIDED"],
  [300, 304, "UNDECIDED"],
])("a word typed by keystrokes %i to %i is highlighted as %s", (keystroke, lastKeystroke, highlight) => {
  expect(buildHighlightRuns([{ from: 0, to: 5, origin: "TYPED", keystroke, lastKeystroke }], RANGES)).toEqual([
    { from: 0, to: 5, highlight },
  ]);
});

test("text keeps its origin if it wasn't typed, or if there is no verification", () => {
  const origins = ["TEMPLATE", "COMPOSED", "DECLINED", "UNAVAILABLE", "PASTED"];
  const spans = origins.map((origin, from) => ({ from, to: from + 1, origin, keystroke: null }));
  expect(buildHighlightRuns(spans, RANGES).map(({ highlight }) => highlight)).toEqual(origins);
  expect(buildHighlightRuns([{ from: 0, to: 1, origin: "TYPED", keystroke: 0 }])[0].highlight).toBe("TYPED");
});

test("the timeline counts all of a paste that replaces a selection", () => {
  const paste = createStep({ origin: "PASTED", text: "p".repeat(45), removed: 45, keystroke: null });
  expect(summarizeRuns([...createTypedSteps(0, 45, false), paste])).toEqual([
    ["TYPED", 45, true],
    ["PASTED", 45, false],
  ]);
});

test("the timeline gives deleted typing no verdict, and doesn't split a run at a correction", () => {
  const steps = [
    ...createTypedSteps(0, 10),
    ...createTypedSteps(10, 12, false),
    createRemoval(2),
    ...createTypedSteps(14, 20),
    ...createTypedSteps(20, 49, false),
    createRemoval(29),
    ...createTypedSteps(50, 70),
  ];
  expect(summarizeRuns(steps)).toEqual([
    ["MATCH", 16, false],
    ["TYPED", 29, true],
    ["TOUCH_KEYBOARD", 10, false],
    ["MATCH", 10, false],
  ]);
});
