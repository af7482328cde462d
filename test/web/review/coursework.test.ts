// An instructor who arrives by an LTI launch reads and marks submissions.
import { parse as parseCookies } from "cookie";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { launchTool, openWritingPage, usePlatform } from "../../support/lti-launch.js";
import {
  downloadCsv,
  expectAccessible,
  focusAndPress,
  getButton,
  getRegion,
  readRowHeaders,
  usePageOpener,
  waitForText,
} from "../../support/review-page.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const ESSAY = "<script>alert(1)</script> began it.";

describeInBrowser("marking in the review UI", () => {
  const fixture = usePlatform();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);

  async function openAsInstructor(course) {
    const { url, cookie } = await launchTool(fixture.platform, { user: "tess", as: "Instructor", course });
    const page = await openPage("about:blank");
    const name = "keywitness-visit";
    await page.context().addCookies([{ name, value: parseCookies(cookie)[name], url }]);
    await page.goto(url);
    return page;
  }

  test("work that was never recorded is read, marked by keyboard and exported", async () => {
    await (await openWritingPage(fixture.platform, { user: "ada", course: "unrecorded" })).submitText(ESSAY);
    const page = await openAsInstructor("unrecorded");
    await waitForText(page, "Not marked");
    await expectAccessible(page);
    await focusAndPress(page.getByRole("link", { name: "Ada Example" }));
    await waitForText(page, ESSAY);
    await waitForText(page, "No typing is held for this work.");

    await focusAndPress(page.getByLabel("Mark out of 100"), "7");
    await page.keyboard.type("2.5");
    await page.keyboard.press("Tab");
    await page.keyboard.type("=1+1");
    await focusAndPress(getButton(page, "Save mark"));
    await waitForText(page, "Mark saved. Sent to the gradebook.");
    await expectAccessible(page);
    await waitUntil(() => fixture.platform.getScores("ada").some(({ scoreGiven }) => scoreGiven === 72.5));
    await page.goBack();
    expect(await downloadCsv(page, "marks")).toMatchObject([
      { Student: "Ada Example", Mark: "72.5", Comment: "'=1+1" },
    ]);
  });

  test("a recorded session is listed under its assignment's title, and is marked beside its finding", async () => {
    const student = await openWritingPage(fixture.platform, { user: "ben", course: "recorded" });
    const { recording } = await student.call("work");
    await fixture.admin.ingest({
      ...recording,
      courseId: fixture.platform.getCourseId("recorded"),
      events: simulateUniformTyping(ESSAY),
    });
    const { sessionId } = (await student.submitText(ESSAY)).recording;
    const title = (await fixture.admin.getSession(sessionId, "submission { assignmentTitle }")).submission
      .assignmentTitle;
    const page = await openAsInstructor("recorded");
    await page.getByRole("link", { name: "Home" }).click();
    await page.getByRole("table", { name: "Sessions" }).waitFor();
    expect(await readRowHeaders(page)).toEqual([title]);
    const { finding } = await waitForCurrentResult(fixture.admin, sessionId, "finding { label }");
    await page.getByRole("link", { name: "Assignments" }).click();
    await page.getByRole("table", { name: "Assignments" }).getByRole("link", { name: title }).click();
    await waitForText(page.getByRole("table", { name: "Students" }), finding.label);
    expect(await downloadCsv(page, "marks")).toMatchObject([{ Finding: finding.label }]);
    await page.getByRole("link", { name: "Ben Example" }).click();
    await waitForText(getRegion(page, "The work"), finding.label);
    await page.getByRole("link", { name: "See how it was typed" }).click();
    await waitForText(getRegion(page, "Finding"), finding.label);
    await page.getByLabel("Mark out of 100").fill("0");
    await getButton(page, "Save mark").click();
    await waitForText(page, "Mark saved.");
    expect(await fixture.admin.getSession(sessionId, "submission { mark }")).toEqual({ submission: { mark: 0 } });
  });

  test("work that is still being written is followed live on the launch's token", async () => {
    const { recording } = await (await openWritingPage(fixture.platform, { user: "dev", course: "live" })).call("work");
    await fixture.admin.ingest({
      ...recording,
      courseId: fixture.platform.getCourseId("live"),
      events: simulateUniformTyping("So far"),
    });
    const page = await openAsInstructor("live");
    await page.getByRole("link", { name: "Home" }).click();
    await page.getByRole("table", { name: "Sessions" }).getByRole("link", { name: "Link essay" }).click();
    await waitForText(page, "There is no level yet.");
  });

  test("another course's assignment and submission are not found for an instructor", async () => {
    const { sessionId } = (
      await (await openWritingPage(fixture.platform, { user: "cleo", course: "theirs" })).submitText(ESSAY)
    ).recording;
    const query = "query ($id: ID!) { course(id: $id) { assignments { id } } }";
    const [{ id }] = (await fixture.admin.query(query, { id: fixture.platform.getCourseId("theirs") })).course
      .assignments;
    const page = await openAsInstructor("mine");
    await page.goto(`${page.url()}#/assignments/${id}`);
    await waitForText(page, "No such assignment");
    await page.goto(page.url().replace(`assignments/${id}`, `submissions/${sessionId}`));
    await waitForText(page, "No such submission");
  });
});
