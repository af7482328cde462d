// The end of a sign-in, as seen by a second tab of the same browser.
import { createClient } from "graphql-ws";
import { WebSocket } from "ws";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { Client, captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { getButton, getRegion, usePageOpener, waitForText } from "../../support/review-page.js";
import { ingestEssay } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

describeInBrowser("the end of a sign-in", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);
  const createKey = (name) =>
    fixture.admin.withKey({ name, scopes: ["INGEST", "ENROLL", "VERIFY", "READ_TEXT", "REVIEW"] });
  const revokeKey = ({ keyId }) => fixture.admin.query(`mutation { revokeApiKey(id: "${keyId}") { id } }`);
  const signInByRequest = (page, { key }) =>
    page.request.post("/sign-in", { headers: { authorization: `Bearer ${key}` } });
  let excerpt;

  beforeAll(async () => {
    excerpt = (await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 1, characters: 200 })).slice(
      0,
      40,
    );
  });

  async function openSecondTab(page, route = "/") {
    const tab = await page.context().newPage();
    await tab.goto(route);
    return tab;
  }

  /** Opens the essay, which is still being written, and resolves once its live updates have a socket. */
  async function openEssay({ key }) {
    const page = await openPage("about:blank", key);
    const [socket] = await Promise.all([page.waitForEvent("websocket"), page.goto("/#/sessions/essay")]);
    await waitForText(page, excerpt);
    return { page, socket };
  }

  async function expectSignedOut({ page, socket }) {
    await page.getByLabel("Your key").waitFor();
    expect(await page.content()).not.toContain(excerpt);
    await waitUntil(() => socket.isClosed());
  }

  test("signing out clears every other tab, and signing in again restores them", async () => {
    const teacher = await createKey("Tess");
    const essay = await openEssay(teacher);
    const playground = await openSecondTab(essay.page, "/playground");
    await getButton(playground, "Sign out").waitFor();
    const tab = await openSecondTab(essay.page);
    await getButton(tab, "Sign out").click();
    await expectSignedOut(essay);
    await playground.getByLabel("API key").waitFor();

    await tab.getByLabel("Your key").fill(teacher.key);
    await getButton(tab, "Sign in").click();
    await waitForText(essay.page, excerpt);
  });

  test("revoking the key clears a tab that nobody touches", async () => {
    const teacher = await createKey("Tess");
    const essay = await openEssay(teacher);
    await revokeKey(teacher);
    await expectSignedOut(essay);
  });

  test("a tab that shows one person doesn't act as the next, or show them its unsaved note", async () => {
    const { page } = await openEssay(await createKey("Tess"));
    await getRegion(page, "Finding").waitFor();
    await page.getByLabel("Note").fill("A note by Tess");
    await page.getByRole("radio", { name: "No concern" }).check();
    // Without its periodic check, the tab learns of the change only from the answer to its mutation.
    await page.route("/graphql", (route) =>
      route.request().postData().includes("SignInCheck") ? route.abort() : route.continue(),
    );
    await signInByRequest(page, await createKey("Uma"));
    await getButton(page, "Save decision").click();
    await waitForText(page.getByRole("banner"), "Uma");
    expect(await page.getByLabel("Note").inputValue()).toBe("");
    expect(await fixture.admin.getSession("essay", "review { note }")).toEqual({ review: null });
  });

  test("signing out ends a trial's recording and its token, and leaves no keystroke in the browser", async () => {
    const page = await openPage("about:blank", (await createKey("Tess")).key);
    const [tokenResponse] = await Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes("createRecorderToken")),
      page.goto("/#/try?trial=a&step=enroll&turn=1"),
    ]);
    const recorder = new Client(fixture.server.url, (await tokenResponse.json()).data.createRecorderToken.token);
    await recorder.query("{ viewer { id } }");
    const tab = await openSecondTab(page);
    await page.getByRole("textbox").pressSequentially("unsent");
    await getButton(tab, "Sign out").click();
    await page.getByLabel("Your key").waitFor();
    expect(await captureError(recorder.query("{ viewer { id } }"))).toMatch(/^UNAUTHENTICATED/);
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
  });

  test.each([
    ["signing out", (page) => page.request.delete("/sign-in")],
    ["another sign-in", async (page) => signInByRequest(page, await createKey("Uma"))],
    ["revocation", (_page, teacher) => revokeKey(teacher)],
  ])("%s ends the cookie's recorder tokens and subscriptions, whatever its pages do", async (name, endSignIn) => {
    const teacher = await createKey("Tess");
    const page = await openPage("about:blank", teacher.key);
    const [cookie] = await page.context().cookies();
    const signedIn = new Client(fixture.server.url, cookie.value);
    const address = { sessionId: name, userId: "ben", events: [] };
    const query = `mutation { createRecorderToken(input: { sessionId: "${name}", userId: "ben" }) { token } }`;
    const recorder = new Client(fixture.server.url, (await signedIn.query(query)).createRecorderToken.token);
    await recorder.ingest(address);
    const socket = createClient({
      url: `${fixture.server.url.replace("http", "ws")}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization: `Bearer ${cookie.value}` },
    });
    const updates = socket.iterate({ query: `subscription { trust(sessionId: "${name}") { level } }` });
    expect((await updates.next()).value).toEqual({ data: { trust: null } });

    await endSignIn(page, teacher);
    expect(await captureError(recorder.ingest({ ...address, batch: 1 }))).toMatch(/^UNAUTHENTICATED/);
    await fixture.admin.ingest({ ...address, batch: 1 });
    await expect(updates.next()).rejects.toMatchObject([{ extensions: { code: "UNAUTHENTICATED" } }]);
    await socket.dispose();
  });
});
