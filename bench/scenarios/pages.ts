import type { Page } from "playwright-core";
import { launchChromium } from "../harness/chromium.js";
import type { Figure } from "../harness/figures.js";
import { measureMedianMs } from "../harness/measure.js";
import { CLOSE_MUTATION } from "../harness/queries.js";
import { COURSE_ID } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

const TIMED_LOAD_COUNT = 3;
const QUEUE_PAGE_SIZE = 50;
const LOADING_SELECTOR = ".loading, [aria-busy=true]";

/** Performs a full page load, with cached scripts, until `readySelector` matches and LOADING_SELECTOR does not. */
async function loadPage(page: Page, url: string, readySelector: string): Promise<void> {
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(
    ([ready, loading]) => document.querySelector(ready) && !document.querySelector(loading),
    [readySelector, LOADING_SELECTOR],
  );
}

/**
 * Each URL has a unique query string, because a change of the hash alone does not reload the page. The first load is
 * not timed.
 */
async function measureLoadMs(page: Page, routes: string[], readySelector: string): Promise<number> {
  const [warmUp, ...urls] = routes.map((route) => `/?${Math.random()}#/${route}`);
  await loadPage(page, warmUp, readySelector);
  return measureMedianMs(urls, (url) => loadPage(page, url, readySelector));
}

export async function* measurePages(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite } = context.sizes;
  const browser = await launchChromium();
  try {
    for (const [userCount, keystrokeCount] of [
      [smallSite, PROBE_KEYSTROKE_COUNT],
      [largeSite, SCALE_FACTOR * PROBE_KEYSTROKE_COUNT],
    ]) {
      const server = await context.getSeededServer(userCount);
      const probes = await server.ingestProbes(1 + TIMED_LOAD_COUNT, keystrokeCount, COURSE_ID);
      for (const { id } of probes) await server.api.query(CLOSE_MUTATION, { id });
      await server.analyzeNewestSessions(QUEUE_PAGE_SIZE);
      const page = await browser.newPage({ baseURL: server.api.url });
      await page.request.post("/sign-in", { headers: { authorization: `Bearer ${server.api.key}` } });

      const baseline = {
        name: "empty page",
        value: await measureLoadMs(
          page,
          probes.map(() => "nowhere"),
          "main h1",
        ),
      };
      const queueMs = await measureLoadMs(
        page,
        probes.map(() => `courses/${COURSE_ID}`),
        "tbody tr",
      );
      yield { work: `Queue page, ${userCount} essays`, value: queueMs, unit: "ms", baseline };
      const sessionMs = await measureLoadMs(
        page,
        probes.map(({ id }) => `sessions/${id}`),
        ".report",
      );
      yield { work: `Session page, ${keystrokeCount} keystrokes`, value: sessionMs, unit: "ms", baseline };
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
