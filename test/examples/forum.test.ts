// The example forum, set up and started as its README says, in front of a real Keywitness.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { parseEnv, promisify } from "node:util";
import { Webhook } from "standardwebhooks";
import { resolvePackagePath } from "../../src/common/paths.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { ADMIN_KEY, useServer } from "../support/installation.js";
import { waitUntil } from "../support/wait.js";

const SERVER_SETTINGS = { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" };
const OTHER_SITE = "https://lms.example.edu";
const getScriptArguments = (name) => ["--import", "tsx", resolvePackagePath(`examples/forum/${name}.ts`)];

async function findFreePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

describeInBrowser("the example forum", () => {
  const fixture = useServer(SERVER_SETTINGS);
  const chromium = useBrowser();
  let forumProcess;
  let origin;
  let secrets;
  let pageErrors;

  beforeAll(async () => {
    const port = await findFreePort();
    origin = `http://127.0.0.1:${port}`;
    const env = { ...process.env, FORUM_PORT: port, KEYWITNESS_URL: fixture.server.url };
    await fixture.admin.query(`mutation { updateInstitution(input: { allowedOrigins: ["${OTHER_SITE}"] }) { name } }`);
    const runSetup = () =>
      promisify(execFile)(process.execPath, getScriptArguments("setup"), {
        env: { ...env, KEYWITNESS_ADMIN_KEY: ADMIN_KEY },
      });
    await runSetup();
    secrets = parseEnv((await runSetup()).stdout);
    forumProcess = spawn(process.execPath, getScriptArguments("server"), {
      env: { ...env, ...secrets },
      stdio: ["ignore", "pipe", "inherit"],
    });
    await once(forumProcess.stdout, "data");
  });
  afterAll(() => forumProcess?.kill());

  beforeEach(() => {
    pageErrors = [];
  });
  afterEach(async () => {
    await Promise.all(chromium.browser.contexts().map((context) => context.close()));
    expect(pageErrors).toEqual([]);
  });

  async function openForumAs(name) {
    const page = await chromium.browser.newPage();
    page.on("pageerror", (error) => pageErrors.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && pageErrors.push(message.text()),
    );
    await page.goto(origin);
    await page.getByRole("button", { name }).click();
    await page.getByText(`Stand-in login: ${name}`).waitFor();
    return page;
  }

  /** Leaves the caret in the editor, and resolves to the session's ID. */
  async function startDraft(page) {
    await page.getByRole("button", { name: "Write a post" }).click();
    await page.frameLocator("iframe").locator("body[contenteditable=true]").click();
    return page.url().split("/").at(-1);
  }

  async function publishPost(page) {
    await page.getByRole("button", { name: "Post", exact: true }).click();
    await page.waitForURL(`${origin}/`);
  }

  const postForm = (page, path, form = {}, requestOrigin = origin) =>
    page.request.post(origin + path, { form, headers: { origin: requestOrigin } });

  /** Waits for the webhook, and resolves to the result panel under the post that contains `text`. */
  async function waitForResult(teacher, text) {
    const aside = teacher.getByRole("article").filter({ hasText: text }).locator("aside");
    await waitUntil(async () => {
      await teacher.reload();
      return !(await aside.innerText()).includes("No result yet");
    });
    return aside;
  }

  test("setting up twice leaves one webhook, and keeps other sites' origins", async () => {
    expect(await fixture.admin.query("{ institution { allowedOrigins } webhooks { url } }")).toEqual({
      institution: { allowedOrigins: [OTHER_SITE, origin] },
      webhooks: [{ url: `${origin}/webhook` }],
    });
  });

  test("a typed post is recorded, verified, shown only to the teacher, and enrolled", async () => {
    const text = "rivers shape towns & <b>trade</b> follows them";
    const ada = await openForumAs("Ada");
    const id = await startDraft(ada);
    await ada.locator(".keywitness-indicator[data-status=recording]").waitFor();
    expect(await ada.content()).not.toContain(secrets.FORUM_API_KEY);
    await ada.keyboard.type(text, { delay: 30 });
    await publishPost(ada);

    const teacher = await openForumAs("The teacher");
    const result = await waitForResult(teacher, text);
    expect(await result.innerText()).toMatch(/no enrolled typing.*accounts for 100%/s);
    expect(await fixture.admin.getSession(id, "keystrokeCount finalText user { id } course { id }")).toEqual({
      keystrokeCount: text.length,
      finalText: "<p>rivers shape towns &amp; &lt;b&gt;trade&lt;/b&gt; follows them</p>",
      user: { id: "forum-ada" },
      course: { id: "example-forum" },
    });

    await ada.reload();
    expect(await ada.getByRole("article").filter({ hasText: text }).innerText()).toBe(`Ada\n\n${text}\n\nEdit`);
    expect((await postForm(ada, `/posts/${id}/enroll`)).status()).toBe(404);

    await result.getByRole("button", { name: "I saw Ada type this" }).click();
    await teacher.getByText("Enrolled as Ada's own typing.").waitFor();
    expect(await fixture.admin.getSession(id, "enrollment { voucherName }")).toEqual({
      enrollment: { voucherName: "Example forum" },
    });
  });

  test("an edited post is a new version, in which the earlier text is still typed", async () => {
    const ben = await openForumAs("Ben");
    const id = await startDraft(ben);
    await ben.locator(".keywitness-indicator[data-status=recording]").waitFor();
    await ben.keyboard.type("canals came before railways", { delay: 30 });
    await publishPost(ben);
    await ben.getByRole("article").filter({ hasText: "canals" }).getByRole("link", { name: "Edit" }).click();
    await ben.frameLocator("iframe").locator("body[contenteditable=true]").click();
    await ben.locator(".keywitness-indicator[data-status=recording]").waitFor();
    await ben.keyboard.press("Control+End");
    await ben.keyboard.type(" too", { delay: 30 });
    await publishPost(ben);

    const teacher = await openForumAs("The teacher");
    const getResultText = async () => (await waitForResult(teacher, "railways too")).innerText();
    await waitUntil(async () => (await getResultText()).includes("version 2"));
    expect(await getResultText()).toContain("accounts for 100%");
    expect((await fixture.admin.getSession(id, "versions { finalText }")).versions).toEqual([
      { finalText: "<p>canals came before railways</p>" },
      { finalText: "<p>canals came before railways too</p>" },
    ]);
  });

  test("a post written with the recorder blocked is flagged for review", async () => {
    const ben = await openForumAs("Ben");
    await ben.route("**/recorder.js", (route) => route.abort());
    await startDraft(ben);
    await ben.keyboard.type("nobody heard this");
    await publishPost(ben);
    const result = await waitForResult(await openForumAs("The teacher"), "nobody heard this");
    expect(await result.innerText()).toMatch(/Needs a look.*accounts for 0%/s);
  });

  test("markup beyond the toolbar's stays text", async () => {
    const ben = await openForumAs("Ben");
    const id = await startDraft(ben);
    const html = `<p onclick="alert(1)"><em>marked</em><script>alert(2)</script></div><aside>up</aside></p>`;
    await postForm(ben, `/drafts/${id}`, { html });
    await ben.goto(origin);
    expect(await ben.locator(".post").filter({ hasText: "marked" }).innerHTML()).toBe(
      "<p><em>marked</em>&lt;script&gt;alert(2)&lt;/script&gt;&lt;/div&gt;&lt;aside&gt;up&lt;/aside&gt;</p>",
    );
  });

  test("only a draft's author, on the forum's own pages, gets its token or posts it", async () => {
    const [ada, ben] = [await openForumAs("Ada"), await openForumAs("Ben")];
    const id = await startDraft(ada);
    for (const path of [`/drafts/${id}/token`, `/drafts/${id}`]) {
      expect((await postForm(ben, path)).status()).toBe(404);
      expect((await postForm(ada, path, {}, OTHER_SITE)).status()).toBe(403);
      expect((await postForm(ada, path)).status()).toBe(200);
    }
  });

  test("a delivery is accepted only if it was recently signed with the webhook's secret", async () => {
    const body = JSON.stringify({ type: "session.analyzed", data: { sessionId: "of-another-site" } });
    async function postWebhook(secret, time = new Date()) {
      const headers = {
        "content-type": "application/json",
        "webhook-id": "one",
        "webhook-timestamp": String(Math.floor(time.getTime() / 1_000)),
        "webhook-signature": new Webhook(secret).sign("one", time, body),
      };
      return (await fetch(`${origin}/webhook`, { method: "POST", headers, body })).status;
    }
    expect(await postWebhook(secrets.FORUM_WEBHOOK_SECRET)).toBe(204);
    expect(await postWebhook(secrets.FORUM_WEBHOOK_SECRET, new Date(Date.now() - 3_600_000))).toBe(401);
    expect(await postWebhook(`whsec_${btoa("another secret")}`)).toBe(401);
  });

  describe("after a student withdraws consent", () => {
    const recordConsent = (given) =>
      fixture.admin.query(`mutation { recordConsent(input: { userId: "forum-ben", given: ${given} }) { state } }`);
    beforeAll(() => recordConsent(false));
    afterAll(async () => {
      await recordConsent(true);
      // His first recording after the withdrawal may hold text from that time, so no other test may make it.
      await fixture.admin.ingest({ sessionId: "after-consent", userId: "forum-ben", events: [] });
    });

    test("they can still post, and get no verdict", async () => {
      const ben = await openForumAs("Ben");
      const id = await startDraft(ben);
      await ben.keyboard.type("off the record");
      await publishPost(ben);
      const result = await waitForResult(await openForumAs("The teacher"), "off the record");
      expect(await result.innerText()).toMatch(/consent/);
      expect(await fixture.admin.getSession(id, "id")).toBeNull();
    });
  });

  test("a student can post while Keywitness is down, and the result comes after it restarts", async () => {
    await fixture.server.stop();
    const ada = await openForumAs("Ada");
    await startDraft(ada);
    await ada.keyboard.type("written in an outage");
    await publishPost(ada);
    await ada.getByText("written in an outage").waitFor();

    await fixture.installation.serve({ ...SERVER_SETTINGS, PORT: new URL(fixture.server.url).port });
    const result = await waitForResult(await openForumAs("The teacher"), "written in an outage");
    expect(await result.innerText()).toMatch(/^Recording not possible/);
  });
});
