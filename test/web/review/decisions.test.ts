// Actions that change the demo's data. They have their own demo, because demo.test.ts expects its initial state.
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { useDemo } from "../../support/installation.js";
import {
  confirmAction,
  focusAndPress,
  focusWithTab,
  getButton,
  getRegion,
  usePageOpener,
  waitForPageLoad,
  waitForText,
} from "../../support/review-page.js";
import { ingestEssay } from "../../support/simulated-class.js";
import { waitUntil } from "../../support/wait.js";

describeInBrowser("a reviewer's decisions", () => {
  const demo = useDemo();
  const openPage = usePageOpener(useBrowser(), () => demo.url);

  test("a review can be made by keyboard alone, and prints with no other student's name", async () => {
    const page = await openPage("/");
    await focusWithTab(page.getByLabel("Your key"));
    await page.keyboard.type(`${demo.adminKey}\n`);
    await focusAndPress(page.getByRole("link", { name: "A simulated class" }));
    await focusAndPress(page.getByRole("link", { name: "essay-shared" }));
    await waitForPageLoad(page);
    await focusAndPress(page.getByRole("radio", { name: "No concern" }), "ArrowDown");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Ask about the middle.");
    await page.getByRole("link", { name: "A simulated class" }).click();
    await page.getByRole("link", { name: "essay-shared" }).click();
    await waitForPageLoad(page);
    await focusAndPress(page.getByLabel("Let the student see the finding"), "Space");
    await focusAndPress(getButton(page, "Save decision"));
    await waitForText(page, "Saved by");
    expect(await demo.admin.getSession("essay-shared", "needsALook review { decision note released }")).toEqual({
      needsALook: false,
      review: { decision: "FOLLOW_UP", note: "Ask about the middle.", released: true },
    });

    await focusAndPress(getButton(page, "Compare with other students"));
    await waitForText(page, "Larch");
    await page.emulateMedia({ media: "print" });
    const printedText = await page.locator("body").innerText();
    for (const part of [
      "Part of the typing is unlike",
      "Innocent explanations",
      "Ask about the middle.",
      "About this report",
      "week-1-student-3",
      "command line",
      "of the engine",
    ])
      expect(printedText).toContain(part);
    expect(printedText).toMatch(/Finding at the time\s+Partly unlike their typing/);
    expect(printedText).not.toMatch(/Larch|How long each key is held|Save decision/);
  });

  test("printing waits for the report, and a decision can be withdrawn", async () => {
    const page = await openPage("about:blank", demo.adminKey);
    await page.addInitScript(() => (window.print = () => (window.printedText = document.body.innerText)));
    let releaseFinding;
    const findingGate = new Promise((resolve) => (releaseFinding = resolve));
    await page.route("/graphql", async (route) => {
      if (route.request().postData().includes("query Verify")) await findingGate;
      await route.continue();
    });
    await page.goto("/#/sessions/essay-scripted");
    await getButton(page, "Print report").click();
    await waitForText(page, "Preparing the report…");
    releaseFinding();
    expect(await waitUntil(() => page.evaluate("window.printedText"))).toMatch(/Unusual timings.*week-1-student-7/s);

    await page.getByRole("radio", { name: "Referred onwards" }).check();
    await getButton(page, "Save decision").click();
    await confirmAction(page, "Withdraw decision");
    await waitForText(getRegion(page, "Saved decisions"), "Decision withdrawn");
    expect(await demo.admin.getSession("essay-scripted", "needsALook review { note }")).toEqual({
      needsALook: true,
      review: null,
    });
  });

  test("unsupervised enrollment is labelled and can be confirmed, and unusable typing is not called enrolled", async () => {
    const { admin } = demo;
    await admin.query('mutation { enrollSession(sessionId: "essay-quoting", supervised: false) { id } }');
    const page = await openPage("/#/courses/simulated-class/students", demo.adminKey);
    await waitForText(page.getByRole("row", { name: "Rowan" }), "some unsupervised");
    await page.goto("/#/sessions/essay-quoting");
    await waitForText(getRegion(page, "Enrolment"), "Enrolled, unsupervised");
    await getButton(page, "Confirm that I saw it typed").click();
    await waitForText(getRegion(page, "Enrolment"), "Enrolled, supervised");

    await admin.ingest({ sessionId: "no-keys", userId: "student-8", events: [] });
    await admin.enroll("no-keys");
    await page.goto("/#/sessions?search=no-keys");
    await waitForText(page, "Enrolled, but not used");
    await page.getByRole("link", { name: "no-keys" }).click();
    await waitForText(page, "None of this session's typing can be used");
  });

  test("a student whose rank is below ten is still found in the comparison", async () => {
    const { admin } = demo;
    const ingest = (sessionId, userId, typist, day) =>
      ingestEssay(admin, { sessionId, userId, courseId: "large", typist, day, characters: 250 });
    for (let typist = 101; typist <= 112; typist++) {
      await ingest(`large-${typist}`, `typist-${typist}`, typist, 1);
      await admin.enroll(`large-${typist}`);
    }
    await ingest("first-probe", "typist-101", 101, 2);
    const { candidates } = (
      await admin.query('{ authorship(sessionId: "first-probe", first: 12) { candidates { user { id } } } }')
    ).authorship;
    await ingest("probe", candidates[11].user.id, 101, 2);
    const page = await openPage("/#/sessions/probe", demo.adminKey);
    await getButton(page, "Compare with other students").click();
    await waitForText(page, "This student is number 12 of 12.");
    await getButton(page, "Show more students").click();
    await waitForText(page, "(this student)");
  });

  test("a session is enrolled and unenrolled, and automatic enrollment is switched on", async () => {
    const fetchEnrollment = async () =>
      (await demo.admin.getSession("essay-honest", "enrollment { supervised }")).enrollment;
    const page = await openPage("/#/sessions/essay-honest", demo.adminKey);
    await focusAndPress(page.getByLabel("Somebody saw them type it"), "Space");
    await focusAndPress(getButton(page, "Enrol this session"));
    await waitForText(page, "Enrolled by");
    expect(await fetchEnrollment()).toEqual({ supervised: true });
    await page.keyboard.press("Enter");
    await waitForText(page, "Not enrolled.");
    expect(await fetchEnrollment()).toBeNull();

    await page.goto("/#/courses/simulated-class");
    await page.getByRole("switch").click();
    await page.getByRole("switch", { checked: true }).waitFor();
    expect(await demo.admin.query(`{ course(id: "simulated-class") { autoEnroll } }`)).toEqual({
      course: { autoEnroll: true },
    });
  });
});
