import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useDemo, useServer } from "../../support/installation.js";
import { ingestEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

describeInBrowser("the playground", () => {
  const chromium = useBrowser();
  const demo = useDemo();
  const realServer = useServer();
  let page;
  let pageErrors;

  beforeEach(async () => {
    pageErrors = [];
    page = await chromium.browser.newPage({ viewport: { width: 1400, height: 900 } });
    page.on("pageerror", (error) => pageErrors.push(error.message));
    page.context().on("request", (request) => {
      if (new URL(request.url()).origin !== demo.url) pageErrors.push(`Requested ${request.url()}`);
    });
    await page.exposeFunction("reportPageError", (message) => pageErrors.push(message));
    await page.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
      reportPageError(event.violatedDirective + " blocked " + event.blockedURI))`);
  });

  afterEach(() => page.close());

  const getEditor = () => page.getByRole("region", { name: "Operation Editor" });
  const getResultPane = () => page.getByRole("region", { name: "Result Window" });

  async function openSignedIn() {
    await page.request.post(`${demo.url}/sign-in`, { headers: { authorization: `Bearer ${demo.adminKey}` } });
    await page.goto(`${demo.url}/playground`);
    await getEditor().getByText("essay-shared").waitFor();
  }

  async function submitKey(key) {
    await page.getByLabel("API key").fill(key);
    await page.keyboard.press("Enter");
  }

  test("runs a tab, makes no cross-origin request, and stores no response", async () => {
    await openSignedIn();
    await page.getByTitle("Words", { exact: true }).click();
    await getEditor().getByText("lostReleases").click();
    await page.keyboard.press("Control+Enter");
    await getResultPane().getByText('"keystrokeCount"').waitFor();
    // GraphiQL saves its tabs half a second after the last change.
    await page.waitForTimeout(1_000);
    expect(await page.evaluate("Object.keys(localStorage)")).toEqual([]);
    expect(await page.evaluate("Object.values(sessionStorage).join()")).not.toMatch(/keystrokeCount\W+\d/);
    expect(pageErrors).toEqual([]);
  });

  test("on a real server, offers no example mutation, fills in its IDs, and follows a subscription", async () => {
    await ingestEssay(realServer.admin, { sessionId: "enrolled", userId: "ada", day: 1 });
    await realServer.admin.enroll("enrolled");
    await ingestEssay(realServer.admin, { sessionId: "real-essay", userId: "ada", day: 2, characters: 200 });
    await realServer.admin.close("real-essay");
    await realServer.admin.ingest({ sessionId: "live", userId: "ada", events: [] });
    const countTabs = (...titles) =>
      Promise.all(titles.map((title) => page.getByTitle(title, { exact: true }).count()));
    await openSignedIn();
    expect(await countTabs("Words", "Send", "PassPhrase", "Challenge")).toEqual([1, 1, 1, 1]);
    await page.goto(`${realServer.server.url}/playground`);
    await submitKey(ADMIN_KEY);
    await getEditor().getByText("real-essay").waitFor();
    expect(await countTabs("Words", "Send", "PassPhrase", "Challenge")).toEqual([1, 0, 0, 0]);
    await page.getByTitle("LiveTrust", { exact: true }).click();
    await getEditor().getByText('"live"').click();
    await page.keyboard.press("Control+Enter");
    await getResultPane().getByText('"trust"').waitFor();
    await realServer.admin.ingest({
      sessionId: "live",
      userId: "ada",
      batch: 1,
      events: simulateUniformTyping("a".repeat(37)),
    });
    await waitUntil(async () => /"keystrokeCount":\s37/.test(await getResultPane().innerText()));
  });

  test("suggests fields from the schema, and formats a query", async () => {
    await openSignedIn();
    await page.getByRole("button", { name: "New tab" }).click();
    await getEditor().click();
    await page.keyboard.type("{ viewer { sco", { delay: 30 });
    await expect(isSuggested("scopes")).resolves.toBe(true);
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Prettify editors" }).click();
    await getEditor().locator(".view-line").nth(2).getByText("scopes").waitFor();
    expect(pageErrors).toEqual([]);
  });

  /** Requests completions repeatedly, because there are none until the worker has loaded the schema. */
  async function isSuggested(name) {
    const row = page.locator(".suggest-widget").getByText(name, { exact: true }).first();
    for (let attempt = 0; attempt < 60 && !(await row.isVisible()); attempt++) {
      await page.keyboard.press("Control+Space");
      await page.waitForTimeout(500);
    }
    return row.isVisible();
  }

  test("asks for a key, shows why one is rejected, and keeps a query through a reload until the sign-out", async () => {
    await page.goto(`${demo.url}/playground`);
    await submitKey("not-a-key");
    await page.getByRole("alert").getByText(/key/).waitFor();
    await submitKey(` ${demo.adminKey} `);
    await getEditor().getByText("essay-shared").waitFor();
    expect(page.url()).toBe(`${demo.url}/playground/`);
    expect(JSON.stringify(await page.context().storageState())).not.toContain(demo.adminKey);

    await getEditor().getByText("essay-shared").click();
    await page.keyboard.press("Control+Home");
    await page.keyboard.insertText("#MyOwnQuery\n");
    await waitUntil(() => page.evaluate("Object.values(sessionStorage).join().includes('MyOwnQuery')"));
    await page.waitForTimeout(1_000);
    await page.reload();
    await getEditor().getByText("MyOwnQuery").waitFor();

    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByLabel("API key").waitFor();
    expect(await page.evaluate("Object.keys(sessionStorage)")).toEqual([]);
    expect(await page.context().cookies()).toEqual([]);
    expect(pageErrors).toEqual([]);
  });
});
