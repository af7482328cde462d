import { formatPercent } from "../../../web/review/messages/format.js";

test("formatPercent gives 0% and 100% only for exactly 0 and 1", () => {
  expect([0, 0.001, 0.234, 0.999, 1].map(formatPercent)).toEqual(["0%", "under 1%", "23%", "99%", "100%"]);
});
