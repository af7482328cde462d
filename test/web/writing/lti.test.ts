// Launches in a cross-site frame, with third-party cookies blocked.
import { once } from "node:events";
import { createServer, request as sendRequest } from "node:http";
import axe from "axe-core";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { Installation } from "../../support/installation.js";
import { openWritingPage } from "../../support/lti-launch.js";
import { DL, generateKey, MockPlatform } from "../../support/lti-platform.js";
import { simulateEssay } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

const BLOCK_THIRD_PARTY_COOKIES = ["--test-third-party-cookie-phaseout"];

/** Gives each key the time of a typist's press, and a hold of 1 ms, however slow the machine is. */
async function pressKeysWithoutHolding(page, text) {
  const session = await page.context().newCDPSession(page);
  const startMs = Date.now();
  for (const [index, key] of [...text].entries()) {
    const timestamp = (startMs + 170 * index + ((index * 37) % 61)) / 1_000;
    const code = key === " " ? "Space" : `Key${key.toUpperCase()}`;
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, text: key, timestamp });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", key, code, timestamp: timestamp + 0.001 });
  }
}

/** Fills the clipboard by a real copy, since the recorder ignores a paste event that a script dispatches. */
async function copyInAnotherTab(context, html) {
  const tab = await context.newPage();
  await tab.evaluate((content) => {
    document.oncopy = (event) => {
      event.clipboardData.setData("text/html", content);
      event.preventDefault();
    };
  }, html);
  await tab.keyboard.press("Control+c");
  await tab.close();
}

describeInBrowser("LTI", () => {
  const browserFixture = useBrowser(BLOCK_THIRD_PARTY_COOKIES);
  let installation, server, proxy, platform, context, page, pageErrors;
  /** If false, the proxy removes `Partitioned` from every cookie, to simulate a browser that doesn't support it. */
  let supportsPartitionedCookies;
  /** The proxy drops requests whose URL matches this. Playwright's routes miss those of an unloading page. */
  let outagePattern;

  beforeAll(async () => {
    proxy = createServer((request, response) => {
      if (outagePattern?.test(request.url)) return response.destroy();
      const { method, headers } = request;
      const upstreamRequest = sendRequest(server.url + request.url, { method, headers }, (upstreamResponse) => {
        const cookies = upstreamResponse.headers["set-cookie"] ?? [];
        const forwardedCookies = cookies.map((cookie) =>
          supportsPartitionedCookies ? cookie : cookie.replace("; Partitioned", ""),
        );
        upstreamResponse.pipe(
          response.writeHead(upstreamResponse.statusCode, {
            ...upstreamResponse.headers,
            "set-cookie": forwardedCookies,
          }),
        );
      });
      request.pipe(upstreamRequest.on("error", () => response.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const publicUrl = `http://127.0.0.1:${proxy.address().port}`;
    installation = await Installation.create();
    server = await installation.serve({ KEYWITNESS_PUBLIC_URL: publicUrl, KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
    platform = await MockPlatform.start(publicUrl);
    await platform.register(server.admin);
  });
  afterAll(async () => {
    platform.stop();
    proxy.close().closeAllConnections();
    await installation.remove();
  });
  beforeEach(async () => {
    supportsPartitionedCookies = true;
    outagePattern = null;
    pageErrors = [];
    context = await browserFixture.browser.newContext({ viewport: { width: 1000, height: 860 } });
    context.on("weberror", (error) => pageErrors.push(error.error().message));
    context.on("dialog", (dialog) => dialog.accept());
    page = await context.newPage();
  });
  afterEach(async () => {
    await context.close();
    expect(pageErrors).toEqual([]);
  });

  async function launchInFrame(launch, tab = page) {
    await tab.goto(platform.getCoursePageUrl(launch));
    return tab.frameLocator("[name=tool]");
  }

  /** Polls for the new document, because `history.replaceState` also emits "framenavigated". */
  async function reloadFrame() {
    await page.frame("tool").evaluate("window.isStale = true; setTimeout(() => location.reload())");
    await waitUntil(() =>
      page
        .frame("tool")
        ?.evaluate("!window.isStale")
        .catch(() => false),
    );
  }

  const clickButton = (tool, name) => tool.getByRole("button", { name, exact: true }).click();
  const waitForText = (tool, text) => tool.getByText(text).first().waitFor();
  const waitForEditorText = (tool, text) =>
    waitUntil(async () => (await tool.getByLabel("Your text").textContent()) === text);

  async function submitWork(tool) {
    await clickButton(tool, "Hand in");
    await clickButton(tool, "Yes, hand it in");
    await waitForText(tool, "Handed in on");
  }

  async function expectAccessible(name) {
    await page.bringToFront();
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/lti-${name}.png` });
    const frame = page.frame("tool");
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate("axe.run()");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }

  const querySessions = async (user, fields) =>
    (await server.admin.getUser(platform.getUserId(user), `sessions { nodes { ${fields} } }`)).sessions.nodes;

  test("an instructor creates an assignment, a student writes it across a reload, and the instructor reviews it", async () => {
    let tool = await launchInFrame({ user: "tess", as: "Instructor", deepLink: true });
    await tool.getByLabel("Title").fill("The <b>causes</b> of the war");
    await tool.getByLabel("Instructions").fill("Weigh two causes against each other.\nAbout 500 words.");
    await tool.getByLabel("Maximum mark").fill("20");
    await expectAccessible("assignment");
    await clickButton(tool, "Add to the course");
    await waitForText(tool, "The link was added.");
    const [{ custom }] = platform.deepLinks.at(-1)[`${DL}/content_items`];
    const deepLinked = { link: "causes", custom };

    tool = await launchInFrame({ user: "ada", ...deepLinked });
    await waitForText(tool, "The <b>causes</b> of the war");
    await expectAccessible("notice");
    await clickButton(tool, "I agree to be recorded");
    await tool.getByLabel("Your text").pressSequentially("It began ", { delay: 40 });
    await reloadFrame();
    await waitForText(tool, /Draft saved|As last saved/);
    await waitForEditorText(tool, "It began ");

    tool = await launchInFrame({ user: "ada", ...deepLinked });
    await waitForEditorText(tool, "It began ");
    await tool.getByLabel("Your text").press("End");
    await tool.getByLabel("Your text").pressSequentially("with a quarrel", { delay: 40 });
    await waitForText(tool, "is being recorded");
    await expectAccessible("editor");
    await submitWork(tool);
    const [session] = await querySessions("ada", "id finalText composition { accountedFor }");
    expect(session).toMatchObject({ finalText: "It began with a quarrel", composition: { accountedFor: 1 } });
    await waitUntil(() => platform.getScores("ada").length === 1);

    await server.admin.ingest({ sessionId: "elsewhere", userId: "outsider", courseId: "another-course", events: [] });
    tool = await launchInFrame({ user: "tess", as: "Instructor", ...deepLinked });
    await tool.getByRole("heading", { name: "The <b>causes</b> of the war" }).waitFor();
    await tool.getByRole("link", { name: "Ada Example" }).waitFor();
    await expectAccessible("assignment-table");
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/lti-review.png` });
    expect(await tool.locator("body").innerText()).not.toMatch(/outsider|another-course/);

    const input = { sessionId: session.id, decision: "NO_CONCERN", released: true };
    await server.admin.query("mutation ($input: ReviewInput!) { reviewSession(input: $input) { id } }", { input });
    tool = await launchInFrame({ user: "ada", ...deepLinked });
    await waitForText(tool, "There was no other typing of yours to compare with");
    await tool.getByLabel("Your reply").fill("I missed the enrolment.");
    await clickButton(tool, "Send reply");
    await waitForText(tool, "Your reply was sent.");
    await expectAccessible("receipt");
  });

  test("an instructor sets an enrollment activity, sees a student's device fail and recover, and confirms them", async () => {
    const course = "enrollment";
    let teacher = await launchInFrame({ user: "tess", as: "Instructor", course, deepLink: true });
    await teacher.getByLabel("Enrolment activity").check();
    await clickButton(teacher, "Add to the course");
    await waitForText(teacher, "The link was added.");
    const [{ custom, lineItem }] = platform.deepLinks.at(-1)[`${DL}/content_items`];
    expect(lineItem).toBeUndefined();
    const launch = { course, link: "enroll", custom };
    const student = await launchInFrame({ user: "hal", ...launch });
    teacher = await launchInFrame({ user: "tess", as: "Instructor", ...launch }, await context.newPage());
    await clickButton(student, "I agree to be recorded");
    // Keys that are released at once are those of an on-screen keyboard.
    await student.getByLabel("Your text").focus();
    await pressKeysWithoutHolding(page, "I would show a visitor the old harbour first");
    await waitForText(student.getByRole("alert"), "Use a computer with its own keyboard.");
    await expectAccessible("enrollment");
    await waitForText(teacher, "Needs a physical keyboard");

    const [{ id: sessionId }] = await querySessions("hal", "id");
    const { events } = simulateEssay(1, 1, 1_100).content;
    await server.admin.ingest({ sessionId, userId: platform.getUserId("hal"), streamId: "laptop", events });
    await student.getByLabel("Your text").press(".");
    await waitForText(student, "That is enough.");
    await waitForText(teacher, "1 ready to confirm");
    await clickButton(teacher, "Tick all who are ready");
    await clickButton(teacher, "Confirm that they were in the room");
    await waitForText(teacher, "Enrolled, supervised");
    await waitForText(teacher, "Run a second activity on another day.");
    await waitForText(student, "Your typing is enrolled, as seen by your teacher.");
    expect(await querySessions("hal", "enrollment { voucherName }")).toEqual([
      { enrollment: { voucherName: "Tess Example" } },
    ]);
  });

  test("formatting, moving text and undoing leave it typed, and a paste is a paste", async () => {
    const tool = await launchInFrame({ user: "ian" });
    await clickButton(tool, "I agree to be recorded");
    const editor = tool.getByLabel("Your text");
    const typeText = (text) => page.keyboard.type(text, { delay: 20 });
    await editor.click();
    await clickButton(tool, "Heading");
    await typeText("Causes\nIt was **mostly** about ");
    await clickButton(tool, "Italic");
    await typeText("land");
    await clickButton(tool, "Italic");
    await typeText("\nand a sentence to be moved");
    // The editor's history puts changes that are less than 500 ms apart into one undo step.
    await page.waitForTimeout(600);
    for (const key of ["Shift+Home", "Control+x", "Control+z", "End", "Shift+Home", "Control+x"])
      await page.keyboard.press(key, { delay: 50 });
    await clickButton(tool, "Bullets");
    await page.keyboard.press("Control+v");
    await typeText("\n\nsee");
    await page.keyboard.press("Shift+Home", { delay: 50 });
    await clickButton(tool, "Link");
    await tool.getByLabel("Link address").fill("example.org/war");
    await page.keyboard.press("Enter");
    await waitUntil(() => editor.evaluate((element) => element === document.activeElement));
    await page.keyboard.press("End", { delay: 50 });
    await typeText("\n");
    await clickButton(tool, "Quotation");
    await copyInAnotherTab(context, "<p>مرحبا بالعالم</p><script>alert(1)</script>");
    await page.bringToFront();
    await page.keyboard.press("Control+v");
    await submitWork(tool);

    const [{ submission, composition }] = await querySessions(
      "ian",
      "submission { html } composition { text spans { from to origin } }",
    );
    expect(submission.html).toBe(
      "<h2>Causes</h2><p>It was <strong>mostly</strong> about <em>land</em></p><ul><li><p>and a sentence to be moved</p></li></ul>" +
        '<p><a href="https://example.org/war">see</a></p><blockquote><p>مرحبا بالعالم</p></blockquote>',
    );
    const untypedSpans = composition.spans.filter(({ origin }) => origin !== "TYPED");
    expect(untypedSpans.map(({ from, to, origin }) => [composition.text.slice(from, to).trim(), origin])).toEqual([
      ["مرحبا بالعالم", "PASTED"],
    ]);
    const isAtRightEdge = await tool.locator("blockquote p").evaluate((paragraph) => {
      const range = document.createRange();
      range.selectNodeContents(paragraph);
      return paragraph.getBoundingClientRect().right - range.getBoundingClientRect().right < 1;
    });
    expect(isAtRightEdge).toBe(true);
  });

  test("a plain draft opens in the editor with its lines and its markup as text", async () => {
    const text = "First <b>line</b>  \n\nThird";
    await (
      await openWritingPage(platform, { user: "jan" })
    ).call("draft", { text, editor: "old", base: 0, revision: 1 });
    const tool = await launchInFrame({ user: "jan" });
    await clickButton(tool, "Go on without recording");
    await tool.getByLabel("Your text").press("Control+End", { delay: 50 });
    await page.keyboard.type("!");
    await submitWork(tool);
    expect((await (await openWritingPage(platform, { user: "jan" })).call("work")).text).toBe(`${text}!`);
  });

  test("with no cookies at all in the frame, a student and an instructor launch through the platform's storage", async () => {
    supportsPartitionedCookies = false;
    let tool = await launchInFrame({ user: "ben", course: "stored", storage: true });
    await clickButton(tool, "Go on without recording");
    await tool.getByLabel("Your text").pressSequentially("Unrecorded");
    await waitForText(tool, "Your typing is not being recorded.");
    await submitWork(tool);
    expect(await querySessions("ben", "id")).toEqual([]);
    tool = await launchInFrame({ user: "tess", as: "Instructor", course: "stored", storage: true });
    await waitForText(tool, "Course stored");
    expect(await context.cookies()).toEqual([]);
  });

  test("with neither cookies nor storage, the launch continues in a new window", async () => {
    supportsPartitionedCookies = false;
    const tool = await launchInFrame({ user: "cleo" });
    await waitForText(tool, "Open Keywitness in a new window");
    await expectAccessible("new-window");
    const [popup] = await Promise.all([context.waitForEvent("page"), clickButton(tool, "Open in a new window")]);
    await waitForText(popup, "may your typing be recorded?");
    await popup.reload();
    await waitForText(popup, "may your typing be recorded?");
  });

  test("recording stops at a withdrawal or a new notice, and resumes in a new stream at each agreement", async () => {
    const tool = await launchInFrame({ user: "dev" });
    const typeText = async (text) => {
      await tool.getByLabel("Your text").press("End");
      await tool.getByLabel("Your text").pressSequentially(text, { delay: 40 });
    };
    const waitForStreams = (count) =>
      waitUntil(async () => (await querySessions("dev", "streams { id }"))[0]?.streams.length === count);
    const recordConsent = async () => {
      await clickButton(tool, "I agree to be recorded");
      await waitForText(tool, "is being recorded");
    };
    const publishNotice = (lawfulBasis) =>
      server.admin.query("mutation ($input: NoticeInput!) { publishNotice(input: $input) { version } }", {
        input: { text: "Another notice.", lawfulBasis },
      });
    // The recorder sends a batch when the page is hidden, which saves waiting for its timer.
    const sendBatch = () => page.frame("tool").evaluate("dispatchEvent(new Event('pagehide'))");

    await recordConsent();
    await typeText("one");
    await sendBatch();
    await waitForStreams(1);
    await tool.getByText("You have agreed").click();
    await clickButton(tool, "Withdraw my agreement");
    await waitForText(tool, "Your typing is not being recorded.");
    await typeText(" two");
    await recordConsent();
    await typeText(" six");
    await sendBatch();
    await waitForStreams(2);

    outagePattern = /api\/draft/;
    await publishNotice("CONSENT");
    await typeText(" ten");
    await waitForText(tool, "The notice has changed");
    await waitForText(tool, "You can go on writing.");
    await expectAccessible("new-notice");
    await recordConsent();
    await typeText(" end");
    await submitWork(tool);
    await waitForStreams(3);
    // Other tests ingest typing without consent.
    await publishNotice("CONTRACT");
    const [{ composition }] = await querySessions("dev", "composition { text spans { from to origin } }");
    expect(composition.spans.map(({ from, to, origin }) => [composition.text.slice(from, to).trim(), origin])).toEqual([
      ["one", "TYPED"],
      ["two", "DECLINED"],
      ["six", "TYPED"],
      ["ten", "DECLINED"],
      ["end", "TYPED"],
    ]);
  });

  test("in a frame that is denied storage, unsaved text survives a reload and is never called saved", async () => {
    await context.addInitScript(() => {
      for (const name of ["sessionStorage", "localStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Access is denied.", "SecurityError");
          },
        });
      }
    });
    const dialogTypes = [];
    context.on("dialog", (dialog) => dialogTypes.push(dialog.type()));
    let tool = await launchInFrame({ user: "gus" });
    await clickButton(tool, "Go on without recording");
    await tool.getByLabel("Your text").fill("Saved");
    await waitForText(tool, "Draft saved");

    outagePattern = /api\/(draft|work)/;
    await tool.getByLabel("Your text").fill("Saved, then not");
    await reloadFrame();
    expect(dialogTypes).toEqual(["beforeunload"]);
    await waitForText(tool, "The server can't be reached.");
    outagePattern = /api\/draft/;
    await clickButton(tool, "Try again");
    expect(await tool.getByLabel("Your text").textContent()).toBe("Saved, then not");
    await waitForText(tool, "Your latest changes are not saved.");

    // A new launch has a new history entry, and so only the server's draft.
    tool = await launchInFrame({ user: "gus" });
    await waitForEditorText(tool, "Saved");
    await waitForText(tool, "As last saved");
  });

  test("a draft survives an outage, and a second window overwrites it only after confirmation", async () => {
    const tool = await launchInFrame({ user: "eli" });
    await clickButton(tool, "Go on without recording");
    const secondTool = await launchInFrame({ user: "eli" }, await context.newPage());
    await waitForEditorText(secondTool, "");

    await context.route("**/lti/api/draft", (route) => route.abort());
    await tool.getByLabel("Your text").fill("First window");
    await waitForText(tool, "Your latest changes are not saved.");
    await context.unrouteAll();
    await waitForText(tool, "Draft saved");

    await secondTool.getByLabel("Your text").fill("Second window");
    await clickButton(secondTool, "Keep this text");
    await waitForText(secondTool, "Draft saved");
    await page.bringToFront();
    await tool.getByLabel("Your text").fill("First again");
    await waitForText(tool, "This draft was changed in another window.");
    await expectAccessible("conflict");
    await clickButton(tool, "Load the other text");
    await waitForEditorText(tool, "Second window");
  });

  test.each([
    ["an expired launch", { exp: 1 }, "its token has expired"],
    ["a replayed token", { nonce: "of an earlier login" }, "its nonce is not that of this login"],
  ])("%s shows its cause in the frame", async (_name, claims, cause) => {
    await waitForText(await launchInFrame({ user: "fay", claims }), cause);
  });

  test("a wrongly signed launch shows its cause in the frame", async () => {
    const { key } = platform;
    platform.key = { ...key, privateKey: (await generateKey()).privateKey };
    await waitForText(await launchInFrame({ user: "fay" }), "not signed with any of the platform's keys").finally(
      () => (platform.key = key),
    );
    await expectAccessible("error");
  });

  test("another site can't frame the review pages", async () => {
    const policyViolation = page.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
    await page.goto(platform.getCoursePageUrl({ user: "tess", as: "Instructor" }).replace("localhost", "127.0.0.1"));
    await policyViolation;
    expect(await page.frameLocator("[name=tool]").getByText("Course history").count()).toBe(0);
  });

  test("dynamic registration notifies the platform on completion", async () => {
    const otherPlatform = await MockPlatform.start(platform.toolUrl);
    try {
      const { link } = await server.admin.query("mutation { link: createLtiRegistrationLink { url } }");
      await page.goto(`${otherPlatform.url}/storage`);
      await page.evaluate("onmessage = ({ data }) => (document.title = data.subject); 0");
      const opening = page.evaluate((url) => void open(url), otherPlatform.getRegistrationUrl(link.url));
      const [popup] = await Promise.all([context.waitForEvent("page"), opening]);
      await clickButton(popup, "Finish");
      await waitUntil(async () => (await page.title()) === "org.imsglobal.lti.close");
    } finally {
      otherPlatform.stop();
    }
  });
});
