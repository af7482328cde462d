import { buildCursiveRecords, getSample, useSampleReader } from "../../support/format-samples.js";

const { readSample, composeSample } = useSampleReader();

test("Cursive's recorder for Google Docs yields the same sessions as its plugin", async () => {
  const data = buildCursiveRecords([{ event: "mouseDown", key: "left", keyCode: 0, unixTimestamp: 3000 }]).map(
    (entry) => ({
      ...entry,
      event: entry.event.toLowerCase(),
      unixTimestamp: String(entry.unixTimestamp),
    }),
  );
  const { sessions, skipped } = await readSample("attempt.json", JSON.stringify({ data }));
  expect(sessions).toEqual((await readSample("attempt.json", getSample("attempt.json"))).sessions);
  expect([sessions[0].course, skipped]).toEqual(["2", ["mouse events"]]);
});

test.each([
  ["at once, as after citing its source", { unixTimestamp: 4003 }, "Hi to me"],
  ["later at the same caret position", { unixTimestamp: 9000 }, "Hi to me"],
  ["later at another caret position", { unixTimestamp: 5000, rePosition: 11 }, "Hi to me me"],
])("a paste that is logged again %s", async (_, second, expectedText) => {
  const paste = { event: "Paste", key: "v", unixTimestamp: 4000, rePosition: 8, pastedContent: " me" };
  const content = JSON.stringify(buildCursiveRecords([paste, { ...paste, ...second }]));
  expect((await composeSample("post.json", content)).text).toBe(expectedText);
});

test("a timestamp in seconds is refused, since its intervals would read 1,000 times too short", async () => {
  const content = JSON.stringify(
    buildCursiveRecords([{ event: "keyDown", key: "a", unixTimestamp: 1_718_000_000.25 }]),
  );
  await expect(readSample("post.json", content)).rejects.toThrow(/unixTimestamp.*is a time in seconds/);
});
