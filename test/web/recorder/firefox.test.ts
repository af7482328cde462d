// The behavior that depends on the browser. The other files test the rest in Chromium.
// Playwright can't drive a stock Firefox, so these tests use Puppeteer, which speaks WebDriver BiDi.
import puppeteer from "puppeteer-core";
import { describeInBrowser, EXECUTABLE_PATHS } from "../../support/browser.js";
import {
  attachRecorder,
  buildForm,
  buildScriptTag,
  flushRecorder,
  listStorageKeys,
  startTinyMce,
  TEXTAREA_HTML,
  TINYMCE_SCRIPT_HTML,
  useSiteWithoutBrowser,
} from "../../support/recorder-site.js";
import { waitUntil } from "../../support/wait.js";

/** Puppeteer turns off updates and telemetry. Without DNS, Firefox can reach only the tests' loopback addresses. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.proxy.type": 0,
};

async function pressShortcut(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

function defineTests() {
  const site = useSiteWithoutBrowser();
  let browser;
  beforeAll(async () => {
    const executablePath = EXECUTABLE_PATHS.Firefox;
    browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: FIREFOX_PREFERENCES });
  });
  afterAll(() => browser?.close());
  beforeEach(async () => void (site.context = await browser.createBrowserContext()));
  afterEach(() => site.context.close());

  test.each([
    ["a textarea", TEXTAREA_HTML],
    ["a contenteditable", `<div id="field" contenteditable></div>`],
  ])("%s: typing and pasting get the right origin, though the page stops key events", async (_, html) => {
    const session = await site.createSession();
    const page = await site.openPage(`<input id="source" value="words from elsewhere">${html}`);
    await page.focus("#source");
    for (const key of "ac") await pressShortcut(page, key);
    await page.evaluate(() => addEventListener("keydown", (event) => event.stopImmediatePropagation(), true));
    await attachRecorder(page, session.options);
    await page.keyboard.type("Towms");
    for (const key of ["Backspace", "Backspace", "n", "s", "Enter", "A"]) await page.keyboard.press(key);
    await pressShortcut(page, "v");
    await flushRecorder(page);
    expect(await session.fetchTextByOrigin()).toEqual([
      ["TYPED", "Towns\nA"],
      ["PASTED", "words from elsewhere"],
    ]);
    expect(await page.evaluate(() => statuses)).toEqual(["recording"]);
  });

  test("a form with a TinyMCE editor and a late field is submitted after the server has their keys", async () => {
    const [essay, title] = [await site.createSession(), await site.createSession()];
    const scripts = TINYMCE_SCRIPT_HTML + buildScriptTag(essay) + buildScriptTag(title, { selector: "#title" });
    const page = await site.openPage(buildForm(essay, `<textarea id="field" name="essay"></textarea>${scripts}`));
    await startTinyMce(page);
    await page.click("iframe");
    await page.keyboard.type("essay");
    await page.evaluate(() => document.forms[0].insertAdjacentHTML("beforeend", `<input id="title" name="title">`));
    await page.type("#title", "its");
    await Promise.all([page.waitForNavigation(), page.click("button[name=action]")]);
    expect(site.submissions).toEqual([{ essay: "<p>essay</p>", title: "its", action: "send", keystrokeCount: 5 }]);
    expect(await essay.fetchTextByOrigin()).toEqual([["TYPED", "essay"]]);
    expect(await title.fetchTypedKeys()).toBe("its");
  });

  test("an unloading page sends its typing, and the next page clears the queue", async () => {
    const session = await site.createSession();
    const page = await site.openPage(TEXTAREA_HTML);
    await attachRecorder(page, session.options);
    await page.keyboard.type("last words");
    await page.goto("about:blank");
    await waitUntil(async () => (await session.fetchTypedKeys()) === "last words", 15_000);
    const nextPage = await site.openPage(TEXTAREA_HTML);
    await attachRecorder(nextPage, (await site.createSession()).options);
    await waitUntil(async () => (await listStorageKeys(nextPage)).length === 0);
    expect(await session.fetchTypedKeys()).toBe("last words");
  });
}

describeInBrowser("the recorder in Firefox", defineTests, "Firefox");
