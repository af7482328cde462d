// A course site for the recorder's tests. It has its own origin and a strict Content-Security-Policy (CSP).
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import express from "express";
import { resolvePackagePath } from "../../src/common/paths.js";
import { useBrowser } from "./browser.js";
import { groupTextByOrigin } from "./engine/stream-builder.js";
import { useServer } from "./installation.js";
import { waitUntil } from "./wait.js";

export const TEXTAREA_HTML = `<label>Essay <textarea id="field" name="essay"></textarea></label>`;

/** Starts a server, the site and Chromium for the enclosing `describe`. Page errors and CSP violations fail a test. */
export function useRecorderSite() {
  const site = useSiteWithoutBrowser();
  const chromium = useBrowser();
  beforeEach(async () => {
    site.context = await chromium.browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
    site.context.setDefaultTimeout(30_000);
    site.errors = [];
    site.context.on("weberror", (error) => site.errors.push(error.error().message));
    site.context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) site.errors.push(message.text());
    });
  });
  afterEach(async () => {
    await site.context.close();
    expect(site.errors).toEqual([]);
  });
  return site;
}

/** Starts a server and the site. The caller sets `context` to a browser context before it opens a page. */
export function useSiteWithoutBrowser() {
  const fixture = useServer();
  const pages = new Map();
  const site = { fixture, origin: "", context: null, errors: [], submissions: [], openPage, createSession };
  let httpServer;

  beforeAll(async () => {
    const routes = express();
    routes.use("/tinymce", express.static(resolvePackagePath("node_modules/tinymce")));
    routes.use("/module", express.static(resolvePackagePath("dist/web/recorder")));
    routes.get("/pages/:id", (request, response) => {
      const { html, styleSources } = pages.get(request.params.id);
      const policy = `default-src 'self' ${fixture.server.url}; img-src 'self' data:; style-src 'self' ${styleSources}`;
      response.set("content-security-policy", policy).send(html);
    });
    routes.post("/token/:id/:user", async ({ params }, response) =>
      response.json(await createToken(params.id, params.user)),
    );
    routes.post("/submit/:id", express.urlencoded(), async ({ params, body }, response) => {
      const storedSession = await fixture.admin.getSession(params.id, "keystrokeCount").catch(() => null);
      site.submissions.push({ ...body, ...storedSession });
      response.send("<h1>Handed in</h1>");
    });
    httpServer = routes.listen(0, "127.0.0.1");
    await once(httpServer, "listening");
    site.origin = `http://127.0.0.1:${httpServer.address().port}`;
    await fixture.admin.query(
      "mutation ($origins: [String!]) { updateInstitution(input: { allowedOrigins: $origins }) { allowedOrigins } }",
      { origins: [site.origin] },
    );
  });
  afterAll(() => httpServer.close());
  beforeEach(() => void (site.submissions = []));

  async function createToken(sessionId, userId) {
    const { createRecorderToken } = await fixture.admin.query(
      `mutation ($sessionId: ID!, $userId: ID!) {
        createRecorderToken(input: { sessionId: $sessionId, userId: $userId, lifetimeSeconds: 3600 }) { token }
      }`,
      { sessionId, userId },
    );
    return createRecorderToken;
  }

  /** Returns recorder options for a new session ID, and functions that query what the server has stored for it. */
  async function createSession(userId = "student") {
    const sessionId = randomUUID();
    const { token } = await createToken(sessionId, userId);
    const fetchFields = (fields) => fixture.admin.getSession(sessionId, fields);
    return {
      options: { server: fixture.server.url, sessionId, userId, token },
      tokenUrl: `/token/${sessionId}/${userId}`,
      fetchFields,
      /** Resolves to no events until the first batch has created the session. */
      fetchEvents: async (fields) => (await fetchFields(`events(first: 100000) { ${fields} }`))?.events ?? [],
      fetchEdits: async (fields) => (await fetchFields(`edits(first: 100000) { ${fields} }`)).edits,
      /** Concatenates the `key` of every stored DOWN event, so that a lost or duplicated event changes the result. */
      async fetchTypedKeys() {
        const keyDowns = (await this.fetchEvents("type key")).filter(({ type }) => type === "DOWN");
        return keyDowns.map(({ key }) => key).join("");
      },
      /** Returns the reconstructed text as `[origin, text]` pairs. */
      async fetchTextByOrigin() {
        const { composition } = await fetchFields("composition { text spans { from to origin } }");
        return groupTextByOrigin(composition);
      },
    };
  }

  /** Opens a page with `body`, adding the recorder's script unless `body` has it. Rich text needs inline styles. */
  async function openPage(body) {
    const id = randomUUID();
    const script = body.includes("/recorder.js") ? "" : `<script src="${fixture.server.url}/recorder.js"></script>`;
    const html = `<!doctype html><html lang="en"><title>Essay</title><link rel="icon" href="data:,">${script}<main>${body}</main>`;
    pages.set(id, { html, styleSources: /tinymce|contenteditable/.test(body) ? "'unsafe-inline'" : "" });
    const page = await site.context.newPage();
    await page.goto(`${site.origin}/pages/${id}`);
    return page;
  }

  return site;
}

/** Starts `window.recorder` on `#field` and focuses the field. Status changes are appended to `window.statuses`. */
export async function attachRecorder(page, options) {
  await page.evaluate((options) => {
    window.statuses = [];
    const field = document.querySelector("#field");
    window.recorder = Keywitness.record({ ...options, field, onStatus: (status) => statuses.push(status) });
    field.focus();
  }, options);
}

/** Returns a script tag that records the element matching `selector` into `session`. */
export function buildScriptTag({ options, tokenUrl }, { selector = "#field", token = options.token } = {}) {
  return `<script src="${options.server}/recorder.js" data-field="${selector}" data-session-id="${options.sessionId}"
    data-user-id="${options.userId}" data-token="${token}" data-token-url="${tokenUrl}"></script>`;
}

/** Returns a form with `content` and a submit button. The site logs what the server has of `session` at submission. */
export function buildForm(session, content) {
  return `<form method="post" action="/submit/${session.options.sessionId}">${content}
    <button name="action" value="send">Hand in</button></form>`;
}

export async function submitForm(page) {
  await page.getByRole("button", { name: "Hand in" }).click();
  await page.getByRole("heading", { name: "Handed in" }).waitFor();
}

export const TINYMCE_SCRIPT_HTML = `<script src="/tinymce/tinymce.min.js"></script>`;

export const startTinyMce = (page) =>
  page.evaluate(async () => void (await tinymce.init({ selector: "#field", license_key: "gpl" })));

export const waitForStatus = (page, status) => page.locator(`.keywitness-indicator[data-status=${status}]`).waitFor();
export const flushRecorder = (page) => page.evaluate(() => recorder.flush());
export const listStorageKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => !key.startsWith("tinymce")));
export const readIndicatorText = (page) => page.locator(".keywitness-indicator").textContent();

export async function pasteText(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
  await waitUntil(async () => (await page.evaluate(() => recorder.text())).includes(text));
}
