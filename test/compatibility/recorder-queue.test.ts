import { describeInBrowser } from "../support/browser.js";
import { readFixtureJson } from "../support/format-fixtures.js";
import {
  attachRecorder,
  flushRecorder,
  listStorageKeys,
  TEXTAREA_HTML,
  useRecorderSite,
} from "../support/recorder-site.js";

const queue = readFixtureJson("recorder-queue.json");

describeInBrowser("a format 1 recorder queue", () => {
  const site = useRecorderSite();

  test("is delivered whole and removed from localStorage", async () => {
    const { admin, server } = site.fixture;
    const { sessionId, userId } = queue.options;
    const { createRecorderToken } = await admin.query(
      "mutation ($input: RecorderTokenInput!) { createRecorderToken(input: $input) { token } }",
      { input: { sessionId, userId } },
    );
    const page = await site.openPage(TEXTAREA_HTML);
    // The recorder deletes batches that are older than 14 days.
    await page.clock.setFixedTime(queue.savedAt);
    // Each storage key contains the server's URL, whose port differs from run to run.
    const entries = Object.entries(queue.localStorage).map(([key, value]) => [
      key.replace(queue.options.server, server.url),
      value,
    ]);
    await page.evaluate((entries) => entries.forEach(([key, value]) => localStorage.setItem(key, value)), entries);

    await attachRecorder(page, { server: server.url, sessionId, userId, token: createRecorderToken.token });
    await flushRecorder(page);

    expect(await admin.query(queue.query)).toEqual(queue.data);
    expect(await listStorageKeys(page)).toEqual([]);
  });
});
