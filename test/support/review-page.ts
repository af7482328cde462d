// Playwright helpers for the tests of the review UI.
import { readFileSync } from "node:fs";
import axe from "axe-core";
import Papa from "papaparse";
import type { Locator, Page } from "playwright-core";
import { waitUntil } from "./wait.js";

const MAX_TAB_PRESS_COUNT = 80;

/**
 * Returns a function that opens a page in a new browser context, signed in with `key` if one is given. A test fails if
 * one of its pages throws, opens a dialog or violates the Content-Security-Policy.
 */
export function usePageOpener(chromium, getServerUrl: () => string) {
  const contexts = [];
  const pageErrors = [];
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(pageErrors.splice(0)).toEqual([]);
  });
  return async function openPage(route: string, key?: string): Promise<Page> {
    const context = await chromium.browser.newContext({ baseURL: getServerUrl() });
    contexts.push(context);
    if (key) await context.request.post("/sign-in", { headers: { authorization: `Bearer ${key}` } });
    const page = await context.newPage();
    page.on("pageerror", (error) => pageErrors.push(error.message));
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : pageErrors.push(dialog.message()),
    );
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && pageErrors.push(message.text()));
    await page.goto(route);
    return page;
  };
}

export async function waitForText(container: Page | Locator, text: string | RegExp) {
  await container.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function waitForPageLoad(page: Page) {
  await page.locator("h1:not(.visually-hidden)").waitFor();
  await page.locator(".loading, [aria-busy=true]").first().waitFor({ state: "detached" });
}

export function getButton(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export function getRegion(page: Page, name: string) {
  return page.getByRole("region", { name, exact: true });
}

export async function readRowHeaders(page: Page, tableName = "Sessions") {
  await waitForPageLoad(page);
  return page.getByRole("table", { name: tableName }).getByRole("rowheader").allInnerTexts();
}

/** Presses Tab until `target` has the focus. */
export async function focusWithTab(target: Locator) {
  await target.waitFor();
  for (let pressCount = 0; pressCount < MAX_TAB_PRESS_COUNT; pressCount++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`${target} has no focus after ${MAX_TAB_PRESS_COUNT} presses of Tab.`);
}

export async function focusAndPress(target: Locator, key = "Enter") {
  await focusWithTab(target);
  await target.page().keyboard.press(key);
}

export async function downloadCsv(page: Page, listName: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    getButton(page, `Export ${listName} as CSV`).click(),
  ]);
  return Papa.parse(readFileSync(await download.path(), "utf8"), { header: true }).data;
}

/** Asserts that the page has no axe violation in either color scheme, and no horizontal overflow at 360 px. */
export async function expectAccessible(page: Page) {
  await waitForPageLoad(page);
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
  const originalSize = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 700 });
  await waitUntil(() => page.evaluate(() => innerWidth === 360));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await page.setViewportSize(originalSize);
}

/** Presses the button `label`, and then its confirmation. */
export async function confirmAction(container: Page | Locator, label: string) {
  await container.getByRole("button", { name: label }).first().click();
  await container.getByRole("button", { name: `Yes, ${label}` }).click();
}
