import { encodeVerificationResult, parseVerificationResult } from "../../../src/store/codecs/verification-result.js";

const scored = { verdict: "MATCH", score: 3.5, errorRates: { falseMatch: 0.001, falseMismatch: 0.4 } };
const common = {
  ...scored,
  reasons: ["UNSUPERVISED_ENROLLMENT"],
  passages: [{ from: 0, to: 900, ...scored }],
  finding: "MATCH",
  coverage: { verified: 0.75, unlike: 0, undecided: 0, uncheckable: 0.25, pasted: 0, declined: 0, unrecorded: 0 },
  setAside: [{ from: 600, to: 900, reason: "TOUCH_KEYBOARD" }],
  accountedFor: 1,
  engineVersion: "version",
};

test("`reviewPriority` is stored under the key `concern`", () => {
  const result = { ...common, reviewPriority: 2 };
  expect(encodeVerificationResult(result)).toEqual({ ...common, concern: 2 });
  expect(parseVerificationResult({ ...common, concern: 2 })).toEqual(result);
});

test("a result of format 1 gets its finding from its verdict and reasons", () => {
  const unscored = { verdict: "INCONCLUSIVE", reasons: ["TEXT_NOT_TYPED"], concern: 3 };
  const stored = { ...common, ...unscored, finding: undefined, coverage: undefined, setAside: undefined };
  expect(parseVerificationResult(stored)).toMatchObject({ finding: "NOT_TYPED", coverage: null, setAside: [] });
});

test.each([
  ["finding", "GUILTY"],
  ["verdict", "GUILTY"],
  ["reasons", ["UNKNOWN"]],
  ["passages", [{ from: 0 }]],
  ["concern", undefined],
])("a stored result with an invalid `%s` is rejected", (key, value) => {
  expect(() => parseVerificationResult({ ...common, concern: 0, [key]: value })).toThrow(key);
});
