import assert from "node:assert";
import type { Browser } from "playwright-core";
import { simulatedProse } from "../../src/engine/simulation/index.js";
import type { ApiClient } from "../harness/api-client.js";
import { launchChromium } from "../harness/chromium.js";
import type { Figure } from "../harness/figures.js";
import type { BenchmarkContext } from "../harness/benchmark-context.js";

const KEY_COUNT = 100;
const FIELD_CHARACTER_COUNTS = [0, 20_000];

/** Measures the main thread's CPU time per key, including scripts, layout and sending. */
async function measureCpuMsPerKey(
  browser: Browser,
  api: ApiClient,
  characterCount: number,
  isRecorded: boolean,
): Promise<number> {
  const page = await browser.newPage({ baseURL: api.url });
  const sessionId = `recorded-${characterCount}`;
  const options = {
    server: api.url,
    sessionId,
    userId: sessionId,
    token: await api.createRecorderToken({ sessionId, userId: sessionId }),
  };
  // Loads an arbitrary page of the server, so that the recorder is same-origin and needs no allowed origin.
  await page.goto("/readyz");
  await page.setContent(
    `<textarea>${simulatedProse(1, characterCount)}</textarea><script src="/recorder.js"></script>`,
  );
  if (isRecorded) {
    await page.evaluate(
      `window.recorder = Keywitness.record({ ...${JSON.stringify(options)}, field: document.querySelector("textarea") }); 0`,
    );
  }
  await page.locator("textarea").press("Control+End");

  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.keyboard.type("the quick brown fox ".repeat(KEY_COUNT).slice(0, KEY_COUNT));
  await page.evaluate("window.recorder?.flush()");
  const { metrics } = await devTools.send("Performance.getMetrics");
  await page.close();
  if (isRecorded) {
    const { session } = await api.query<{ session: { eventCount: number } }>(
      `{session(id:"${sessionId}"){eventCount}}`,
    );
    assert(session.eventCount >= 2 * KEY_COUNT);
  }
  return (1_000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN)) / KEY_COUNT;
}

export async function* measureRecorder(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { api } = await context.getSeededServer(context.sizes.smallSite);
  const browser = await launchChromium();
  try {
    for (const characterCount of FIELD_CHARACTER_COUNTS) {
      const baseline = { name: "not recorded", value: await measureCpuMsPerKey(browser, api, characterCount, false) };
      const value = await measureCpuMsPerKey(browser, api, characterCount, true);
      yield { work: `A key in a recorded field of ${characterCount} characters`, value, unit: "ms", baseline };
    }
  } finally {
    await browser.close();
  }
}
