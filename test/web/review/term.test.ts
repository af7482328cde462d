// A course without a learning platform: its staff and students use only the pages.
import { readFileSync } from "node:fs";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import { createAssignment, createCourse, createLink, handInEssay, openWork } from "../../support/linked-coursework.js";
import {
  confirmAction,
  downloadCsv,
  expectAccessible,
  focusAndPress,
  getButton,
  getRegion,
  readRowHeaders,
  usePageOpener,
  waitForPageLoad,
  waitForText,
} from "../../support/review-page.js";
import { simulateEssay } from "../../support/simulated-class.js";
import { PASSWORD } from "../../support/staff.js";

describeInBrowser("a term by personal links", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);

  async function handIn(student) {
    await focusAndPress(getButton(student, "Hand in"));
    await focusAndPress(getButton(student, "Yes, hand it in"));
    await waitForText(student, "Handed in on");
  }

  test("an invited teacher sets work, extends it, reopens it, marks it in order and deletes it", async () => {
    const admin = await openPage("/#/admin/courses", ADMIN_KEY);
    await admin.getByLabel("Course ID").fill("HIST101");
    await admin.getByLabel("Course name").fill("Modern history");
    await admin.getByLabel("Students", { exact: true }).fill("ID\tName\ns1\tZoë Adams\ns2\tAnn Young\ns3\tNils Berg");
    await focusAndPress(getButton(admin, "Create course"));
    await waitForText(admin, "has 3 students");
    await expectAccessible(admin);
    await admin.getByRole("link", { name: "Staff" }).click();
    await admin.getByLabel("Name", { exact: true }).fill("Tess Teacher");
    await admin.getByLabel("Email address").fill("tess@example.edu");
    await getButton(admin, "Add person").click();
    await waitForText(admin, "Choose a course, or tick");
    await admin.getByLabel("Course", { exact: true }).selectOption("Modern history");
    await getButton(admin, "Add person").click();

    const teacher = await openPage(await admin.getByLabel("Invitation for Tess Teacher").inputValue());
    await expectAccessible(teacher);
    await teacher.getByLabel("New password").fill(PASSWORD);
    await teacher.keyboard.press("Enter");
    await getButton(teacher, "Sign out").click();
    await teacher.getByLabel("Email address").fill("tess@example.edu");
    await teacher.getByLabel("Password").fill(PASSWORD);
    await expectAccessible(teacher);
    await getButton(teacher, "Sign in with password").click();
    await focusAndPress(teacher.getByRole("link", { name: "Assignments" }));
    await focusAndPress(teacher.getByRole("button", { name: "New assignment" }));
    await teacher.getByLabel("Title").fill("First draft");
    await teacher.getByLabel("Due date").fill("2020-01-01T09:00");
    await expectAccessible(teacher);
    await focusAndPress(getButton(teacher, "Create"));
    await focusAndPress(getButton(teacher, "Create the missing links"));
    const links = await downloadCsv(teacher, "links");
    expect(links.map((row) => row.Student)).toEqual(["Ann Young", "Nils Berg", "Zoë Adams"]);
    await getButton(teacher, "Edit or delete").click();
    await teacher.getByLabel("Title").fill("The causes of the war");
    await expectAccessible(teacher);
    await getButton(teacher, "Save changes").click();
    await teacher.getByLabel("Student", { exact: true }).selectOption("Zoë Adams");
    await teacher.getByLabel("New due date").fill("2099-01-01T09:00");
    await getButton(teacher, "Save extension").click();
    await waitForText(teacher, "Extended to");

    const students = [];
    for (const [{ Link }, dueText] of [
      [links[0], "The due date has passed."],
      [links[2], "extended for you"],
    ]) {
      const student = await openPage(Link);
      await waitForText(student, dueText);
      await focusAndPress(getButton(student, "Go on without recording"));
      await focusAndPress(student.getByLabel("Your text"), "Control+b");
      await student.keyboard.type("Land.");
      await handIn(student);
      expect(student.url()).toBe(`${fixture.server.url}/student`);
      students.push(student);
    }
    await teacher.reload();
    expect(await readRowHeaders(teacher, "Students")).toEqual(["Ann Young", "Nils Berg", "Zoë Adams"]);
    expect((await downloadCsv(teacher, "marks")).map(({ Finding, Late }) => [Finding, Late])).toEqual([
      ["Recording declined", "true"],
      ["Nothing handed in", "false"],
      ["Recording declined", "false"],
    ]);
    await teacher.getByRole("link", { name: "Ann Young" }).click();
    await waitForText(getRegion(teacher, "The work").locator("strong"), "Land.");
    await teacher.getByLabel("Mark out of 100").fill("70");
    await getButton(teacher, "Save mark").click();
    await waitForText(teacher, "Mark saved.");
    await focusAndPress(teacher.getByRole("link", { name: "Next" }));
    await waitForText(teacher, "2 of 2");
    await teacher.getByText("Reopen this work").click();
    await teacher.getByLabel("Reason").fill("Add your sources.");
    await expectAccessible(teacher);
    await getButton(teacher, "Reopen").click();
    await waitForText(teacher, "Reopened");

    await Promise.all(students.map((student) => student.reload()));
    await waitForText(students[0], "Your mark: 70 of 100");
    await waitForText(students[1], "Add your sources.");
    await expectAccessible(students[1]);
    await handIn(students[1]);
    await getButton(teacher, "Edit or delete").click();
    await confirmAction(teacher, "Delete assignment");
    await waitForText(teacher, "No assignments yet");
    await students[0].reload();
    await waitForText(students[0], "ask your teacher for a new link");
  });

  test("a student reads a released finding, replies, and downloads their data without a score", async () => {
    const { admin } = fixture;
    await createCourse(admin, "appeal", ["ben"]);
    const activityId = await createAssignment(admin, { courseId: "appeal", kind: "ENROLLMENT", title: "Enrolment" });
    const enrollmentPage = await openWork(admin, activityId, "ben");
    await enrollmentPage.record(simulateEssay(1, 1, 1_100).content);
    await enrollmentPage.call("progress");
    const teacher = await openPage(`/#/assignments/${activityId}`, ADMIN_KEY);
    await focusAndPress(teacher.getByRole("checkbox", { name: "BEN" }), "Space");
    await expectAccessible(teacher);
    await focusAndPress(getButton(teacher, "Enrol them as unsupervised"));
    await waitForText(teacher, "Enrolled, unsupervised");

    const assignmentId = await createAssignment(admin, { courseId: "appeal" });
    const { sessionId } = await handInEssay(admin, assignmentId, "ben", { typist: 40, characters: 600 });
    await teacher.goto(`/#/sessions/${sessionId}`);
    await waitForText(getRegion(teacher, "What it was compared with"), "Enrolled, unsupervised");
    await teacher.getByRole("radio", { name: "Talk with the student" }).check();
    await teacher.getByLabel("Let the student see the finding").check();
    await teacher.getByLabel("Message to the student").fill("How did you write <i>this</i>?");
    await getButton(teacher, "Save decision").click();
    await waitForText(teacher, "Saved by");

    const student = await openPage(await createLink(admin, assignmentId, "ben"));
    await waitForText(student, "unlike your usual typing");
    await student.getByLabel("Your reply").fill("With <b>one</b> hand, é.");
    await focusAndPress(getButton(student, "Send reply"));
    await waitForText(student, "Your reply was sent.");
    await focusAndPress(getButton(student, "See what is held about you"));
    const [download] = await Promise.all([
      student.waitForEvent("download"),
      getButton(student, "Download a copy").click(),
    ]);
    await expectAccessible(student);
    const copy = await openPage("about:blank");
    await copy.setContent(readFileSync(await download.path(), "utf8"));
    const { score } = (await admin.query(`{ verification(sessionId: "${sessionId}") { score } }`)).verification;
    const copyText = await copy.locator("body").innerText();
    expect(copyText).toMatch(
      /How did you write <i>this<\/i>\?.*With <b>one<\/b> hand, é\..*by admin on .* without supervision/s,
    );
    expect(copyText).not.toContain(Math.abs(score).toFixed(1));

    await teacher.getByRole("radio", { name: "No concern" }).check();
    await getButton(teacher, "Save decision").click();
    await waitForText(teacher, "Not saved: the student replied");
    await waitForText(getRegion(teacher, "Messages with the student"), "With <b>one</b> hand");
    await waitForText(teacher, "This needs a look again. The student has replied");
    await waitForPageLoad(teacher);
    await expectAccessible(teacher);
    await teacher.goto("/#/students/ben");
    await getButton(teacher, "Create a link").click();
    await waitForText(
      await openPage(await teacher.getByLabel("Link for the student").inputValue()),
      "With <b>one</b> hand",
    );
  });
});
