import fc from "fast-check";
import { formatRoster, parseRoster } from "../../../web/review/admin/roster-text.js";

const JANE = { userId: "s1", name: "Doe, Jane", groups: ["Monday"] };

test.each([
  ["a spreadsheet's cells", "s1\tDoe, Jane\tMonday\r\ns2\t\t\r\n"],
  ["CSV with a header and a byte order mark", '\ufeffStudent ID,Name,Group\ns1,"Doe, Jane",Monday\n\ns2\n'],
  ["CSV with semicolons", "\ns1; Doe, Jane ;Monday\ns2;;"],
])("%s give the same roster", (_name, text) => {
  expect(parseRoster(text)).toEqual([JANE, { userId: "s2", name: null, groups: [] }]);
});

test.each([
  ["s1,Ann\n,Bo", "Line 2 has no ID."],
  ["s1,Ann\ns1,Bo", "Line 2 repeats the ID “s1”."],
  ["s1\tAnn\ns2, Bo", "Line 2 separates its columns in another way than the first line."],
  ['s1,"Ann\ns2,Bo', "Line 1 has a quotation mark that isn't closed."],
])("%j is refused with its cause", (text, message) => {
  expect(() => parseRoster(text)).toThrow(message);
});

test("a roster that is shown and saved again is unchanged", () => {
  const cell = fc.stringMatching(/^[a-cé,;"'|]([a-cé,;"' |]{0,5}[a-c])?$/);
  const roster = fc.uniqueArray(
    fc.record({ userId: cell, name: fc.option(cell), groups: fc.array(cell, { maxLength: 2 }) }),
    { selector: ({ userId }) => userId },
  );
  fc.assert(
    fc.property(roster, (rows) => void expect(parseRoster(formatRoster(rows))).toEqual(rows)),
    { seed: 14 },
  );
});
