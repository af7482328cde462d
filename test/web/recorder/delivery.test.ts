import { describeInBrowser } from "../../support/browser.js";
import {
  attachRecorder,
  buildForm,
  buildScriptTag,
  flushRecorder,
  listStorageKeys,
  readIndicatorText,
  submitForm,
  TEXTAREA_HTML,
  useRecorderSite,
  waitForStatus,
} from "../../support/recorder-site.js";
import { waitUntil } from "../../support/wait.js";

const GRAPHQL_URL_PATTERN = "**/graphql";

describeInBrowser("the recorder's delivery", () => {
  const site = useRecorderSite();

  async function openRecordedPage(session, options = {}) {
    const page = await site.openPage(TEXTAREA_HTML);
    await attachRecorder(page, { ...session.options, ...options });
    return page;
  }

  /** Starts a flush that is not expected to succeed yet. */
  const startFlush = (page) => page.evaluate(() => void recorder.flush().catch(() => {}));
  const blockRequests = () => site.context.route(GRAPHQL_URL_PATTERN, (route) => route.abort());
  const allowRequests = () => site.context.unroute(GRAPHQL_URL_PATTERN);

  /** Leaves `text` queued, and calls `unloadPage` while the server is unreachable. */
  async function queueUnsentTyping(session, text, unloadPage = (page) => page.goto("about:blank")) {
    const page = await site.openPage(buildForm(session, TEXTAREA_HTML + buildScriptTag(session)));
    // Playwright's routes miss the keepalive requests of an unloading page.
    await page.evaluate(() => void (window.fetch = () => Promise.reject(new TypeError("Failed to fetch"))));
    await page.locator("#field").pressSequentially(text);
    await unloadPage(page);
    expect(await session.fetchTypedKeys()).toBe("");
  }

  function respondWithError(route, status, extensions, headers = {}) {
    const cors = { "access-control-allow-origin": site.origin, "access-control-expose-headers": "retry-after" };
    const json = { errors: [{ message: "Not this time.", extensions }] };
    return route.fulfill({ status, json, headers: { ...cors, ...headers } });
  }

  test("batches are sent without a flush, and a page with no input sends nothing", async () => {
    const session = await site.createSession();
    await flushRecorder(await openRecordedPage(session));
    const page = await openRecordedPage(session);
    await page.keyboard.type("unasked");
    await waitUntil(async () => (await session.fetchTypedKeys()) === "unasked");
    expect((await session.fetchFields("streams { id }")).streams).toHaveLength(1);
  });

  test("recording continues offline, and is sent on reconnection", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await site.context.setOffline(true);
    for (const word of ["one ", "two"]) {
      await page.keyboard.type(word);
      await startFlush(page);
    }
    await waitForStatus(page, "waiting");
    expect(await listStorageKeys(page)).not.toEqual([]);
    await site.context.setOffline(false);
    await waitForStatus(page, "recording");
    expect(await session.fetchTypedKeys()).toBe("one two");
    expect(await listStorageKeys(page)).toEqual([]);
  });

  test("keys typed during an upload are kept, and a lost receipt causes no duplicate", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    const typeAndLoseReceipt = async (route) => {
      await route.fetch();
      await page.keyboard.type(" during");
      await route.abort();
    };
    await page.route(GRAPHQL_URL_PATTERN, typeAndLoseReceipt, { times: 1 });
    await page.keyboard.type("before");
    await flushRecorder(page);
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("before during");
  });

  test("a closing tab sends its unsent typing", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await page.keyboard.type("last words");
    await page.close({ runBeforeUnload: true });
    await waitUntil(async () => (await session.fetchTypedKeys()) === "last words");
  });

  test("a reload begins a new stream, and the restored draft is still typed", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await page.keyboard.type("written before it, ");
    await page.reload();
    await page.evaluate(() => (field.value = "written before it, "));
    await attachRecorder(page, session.options);
    await flushRecorder(page);
    await page.keyboard.type("and after");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("written before it, and after");
    expect(await session.fetchTextByOrigin()).toEqual([["TYPED", "written before it, and after"]]);
    expect((await session.fetchFields("streams { id }")).streams).toHaveLength(2);
    expect(await listStorageKeys(page)).toEqual([]);
  });

  test("a queue of over 64 KB at unload is sent at the next page load", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    const text = "a long stretch ".repeat(20);
    await blockRequests();
    await page.keyboard.type(text);
    await page.reload();
    await allowRequests();
    let totalBytes = 0;
    page.on("request", (request) => (totalBytes += request.postDataBuffer()?.length ?? 0));
    await page.route(GRAPHQL_URL_PATTERN, (route) => route.continue());
    await attachRecorder(page, session.options);
    await flushRecorder(page);
    expect(totalBytes).toBeGreaterThan(65_536);
    expect(await session.fetchTypedKeys()).toBe(text);
    expect(await listStorageKeys(page)).toEqual([]);
  });

  test("two tabs that send one queue store each key once", async () => {
    const session = await site.createSession();
    const tabs = [await openRecordedPage(session), await openRecordedPage(session)];
    await blockRequests();
    for (const [tab, text] of [
      [0, "ab"],
      [1, "cd"],
      [0, "ef"],
    ]) {
      await tabs[tab].keyboard.type(text);
      await startFlush(tabs[tab]);
    }
    await allowRequests();
    await Promise.all(tabs.map(flushRecorder));
    expect(await session.fetchTypedKeys()).toMatch(/^(abefcd|cdabef)$/);
    await waitUntil(async () => (await listStorageKeys(tabs[0])).length === 0);
  });

  test("on a shared computer, a student's queue is sent only by that student", async () => {
    const [first, second] = [await site.createSession("first"), await site.createSession("second")];
    await queueUnsentTyping(first, "private");

    const userIds = new Set();
    await site.context.route(GRAPHQL_URL_PATTERN, (route) => {
      userIds.add(route.request().postDataJSON().variables.input.userId);
      return route.continue();
    });
    const nextPage = await site.openPage(buildForm(second, TEXTAREA_HTML + buildScriptTag(second)));
    await nextPage.locator("#field").pressSequentially("next");
    await submitForm(nextPage);
    expect([...userIds]).toEqual(["second"]);
    expect(await second.fetchTypedKeys()).toBe("next");

    await flushRecorder(await openRecordedPage(first));
    expect(await first.fetchTypedKeys()).toBe("private");
  });

  describe("typing that an earlier page left unsent", () => {
    const buildSenderTag = ({ options }, attributes = "") =>
      `<script src="${options.server}/recorder.js" ${attributes}></script>`;

    async function waitForDelivery(page, session, text) {
      await waitUntil(async () => (await session.fetchTypedKeys()) === text);
      await waitUntil(async () => (await listStorageKeys(page)).length === 0);
    }

    test("doesn't prevent the submission, and is sent by the user's next page with its own token", async () => {
      const [earlier, later] = [await site.createSession(), await site.createSession()];
      await queueUnsentTyping(earlier, "essay", submitForm);
      expect(site.submissions).toMatchObject([{ essay: "essay" }]);
      const authorizations = new Set();
      await site.context.route(GRAPHQL_URL_PATTERN, (route) => {
        // The server is still away when the page loads.
        const isFirstRequest = authorizations.size === 0;
        authorizations.add(route.request().headers().authorization);
        return isFirstRequest ? route.abort() : route.continue();
      });
      await waitForDelivery(await openRecordedPage(later), earlier, "essay");
      expect([...authorizations]).toEqual([`Bearer ${earlier.options.token}`]);
    });

    test("is sent by a page that has only the script", async () => {
      const session = await site.createSession();
      await queueUnsentTyping(session, "essay");
      await waitForDelivery(await site.openPage(buildSenderTag(session)), session, "essay");
    });

    test("gets a new token from its token URL, but only on a page of the same user", async () => {
      const session = await site.createSession();
      await queueUnsentTyping({ ...session, options: { ...session.options, token: "expired" } }, "essay");
      const requestPaths = [];
      site.context.on("request", (request) => {
        if (request.method() === "POST") requestPaths.push(new URL(request.url()).pathname);
      });
      const anonymousPage = await site.openPage(buildSenderTag(session));
      await anonymousPage.waitForResponse(GRAPHQL_URL_PATTERN);
      await waitForDelivery(await site.openPage(buildSenderTag(session, `data-user-id="student"`)), session, "essay");
      expect(requestPaths.slice(0, 4)).toEqual(["/graphql", "/graphql", session.tokenUrl, "/graphql"]);
    });
  });

  test("a secret phrase is one batch and never in localStorage, though the tab is hidden and the server is away", async () => {
    const session = await site.createSession();
    await site.fixture.admin.query(`mutation { declareSecretPhrase(userId: "student", phraseId: "secret") }`);
    const page = await openRecordedPage(session, { phraseId: "secret" });
    await page.evaluate(() => (Storage.prototype.setItem = () => (window.hasStored = true)));
    await page.keyboard.type("open ");
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await page.keyboard.type("sesame");
    await page.route(GRAPHQL_URL_PATTERN, (route) => route.abort(), { times: 1 });
    await flushRecorder(page);
    await page.keyboard.type("afterwards");
    await flushRecorder(page);
    expect(await session.fetchFields("keystrokeCount")).toEqual({ keystrokeCount: 11 });
    expect(await page.evaluate(() => [statuses, window.hasStored])).toEqual([["recording", "stopped"], undefined]);
  });

  test("queued batches older than 14 days are deleted", async () => {
    const page = await openRecordedPage(await site.createSession("gone"));
    await blockRequests();
    await page.keyboard.type("left behind");
    await page.reload();
    expect(await listStorageKeys(page)).not.toEqual([]);
    await page.clock.setFixedTime(Date.now() + 15 * 24 * 3600 * 1000);
    await attachRecorder(page, (await site.createSession()).options);
    expect(await listStorageKeys(page)).toEqual([]);
  });

  test.each([
    ["blocked", () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("denied") })],
    ["full", () => void (Storage.prototype.setItem = () => JSON.parse("no room"))],
  ])("typing is sent when localStorage is %s", async (_, breakStorage) => {
    const session = await site.createSession();
    await site.context.addInitScript(breakStorage);
    const page = await openRecordedPage(session);
    await page.keyboard.type("kept");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("kept");
  });

  test.each([429, 503])("after HTTP %i it waits for Retry-After, even when flushed", async (status) => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    const requestTimes = [];
    await page.route(GRAPHQL_URL_PATTERN, (route) => {
      if (requestTimes.push(Date.now()) > 1) return route.continue();
      return respondWithError(route, status, { code: "TRY_LATER" }, { "retry-after": "2" });
    });
    await page.keyboard.type("later");
    await startFlush(page);
    await waitForStatus(page, "waiting");
    await flushRecorder(page);
    expect(requestTimes[1] - requestTimes[0]).toBeGreaterThanOrEqual(2000);
    expect(await session.fetchTypedKeys()).toBe("later");
  });

  test.each([
    ["TRY_LATER", (route) => respondWithError(route, 200, { code: "TRY_LATER" })],
    ["a captive portal's page", (route) => route.fulfill({ body: "<h1>Sign in</h1>" })],
  ])("it retries after %s", async (_, respond) => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await page.route(GRAPHQL_URL_PATTERN, respond, { times: 2 });
    await page.keyboard.type("again");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("again");
    expect(await page.evaluate(() => statuses)).toEqual(["recording", "waiting", "recording"]);
  });

  test("batches stay queued when the token is rejected", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session, { token: "expired" });
    await page.keyboard.type("held");
    await expect(flushRecorder(page)).rejects.toThrow("Keywitness: the typing is not yet sent.");
    expect(await readIndicatorText(page)).toBe("Your typing in this field is being recorded, but could not be sent.");
    await flushRecorder(await openRecordedPage(session));
    expect(await session.fetchTypedKeys()).toBe("held");
  });

  test("a token function is called again after it fails, and after its token is rejected", async () => {
    const session = await site.createSession();
    const page = await site.openPage(TEXTAREA_HTML);
    await page.evaluate((options) => {
      const tokenResults = [() => Promise.reject(new Error("offline")), () => "expired", () => options.token];
      window.recorder = Keywitness.record({ ...options, field, token: async () => tokenResults.shift()() });
    }, session.options);
    await page.locator("#field").pressSequentially("renewed");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("renewed");
  });

  test("the status is waiting, before any typing, if the page can't get a token", async () => {
    const page = await openRecordedPage(await site.createSession(), { token: "", tokenUrl: "/no-such-route" });
    await waitForStatus(page, "waiting");
    await flushRecorder(page);
    expect(await page.evaluate(() => statuses)).toEqual(["recording", "waiting"]);
  });

  test("a rejected batch doesn't block later batches", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await page.route(GRAPHQL_URL_PATTERN, (route) => respondWithError(route, 200, { code: "BAD_USER_INPUT" }), {
      times: 1,
    });
    for (const key of "ab") {
      await page.keyboard.type(key);
      await expect(flushRecorder(page)).rejects.toThrow("Not this time.");
    }
    expect(await session.fetchTypedKeys()).toBe("b");
    expect(await listStorageKeys(page)).toHaveLength(1);
  });

  test("without consent it stops, discards its queue and updates the indicator", async () => {
    const page = await openRecordedPage(await site.createSession());
    let requestCount = 0;
    await page.route(GRAPHQL_URL_PATTERN, (route) => {
      requestCount++;
      return respondWithError(route, 200, { code: "FORBIDDEN", reason: "NO_CONSENT" });
    });
    for (const word of ["unwanted", " still writing"]) {
      await page.keyboard.type(word);
      await flushRecorder(page);
    }
    expect(requestCount).toBe(1);
    expect(await listStorageKeys(page)).toEqual([]);
    expect(await readIndicatorText(page)).toBe("Your typing is not being recorded.");
    expect(await page.evaluate(() => recorder.text())).toBe("unwanted still writing");
  });

  test("nothing is lost when the server is killed and started again", async () => {
    const session = await site.createSession();
    const page = await openRecordedPage(session);
    await page.keyboard.type("up ");
    await flushRecorder(page);
    const { fixture } = site;
    await fixture.server.stop("SIGKILL");
    await page.keyboard.type("down");
    await startFlush(page);
    await waitForStatus(page, "waiting");
    fixture.server = await fixture.installation.serve({ PORT: new URL(fixture.server.url).port });
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("up down");
  });
});
