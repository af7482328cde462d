// What the review UI does when the data changes while a page is open.
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import { expectAccessible, getButton, getRegion, usePageOpener, waitForText } from "../../support/review-page.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const IMPOSTOR = 77;

describeInBrowser("an open page of the review UI", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);
  beforeAll(() => enrollClass(fixture.admin));

  async function handIn(essay) {
    await fixture.admin.close(essay.sessionId, await ingestEssay(fixture.admin, { day: 3, ...essay }));
  }

  async function enrollUser(userId, typist) {
    for (const day of [1, 2]) {
      await ingestEssay(fixture.admin, { sessionId: `${userId}-${day}`, userId, typist, day });
      await fixture.admin.enroll(`${userId}-${day}`);
    }
  }

  async function fillDecision(sessionId, findingText) {
    const page = await openPage(`/#/sessions/${sessionId}`, ADMIN_KEY);
    await waitForText(page, findingText);
    await page.getByRole("radio", { name: "No concern" }).check();
    await page.getByLabel("Note").fill("My note");
    return page;
  }

  test("explains a colleague's newer decision, keeps the note, and then shows both decisions", async () => {
    await handIn({ sessionId: "contested", userId: "ada" });
    const page = await fillDecision("contested", "The typing matches");
    const colleague = await fixture.admin.withKey({ name: "Ms Lee", scopes: ["REVIEW"] });
    await colleague.query(
      'mutation { reviewSession(input: { sessionId: "contested", decision: REFERRED, note: "Her note" }) { id } }',
    );
    await getButton(page, "Save decision").click();
    await waitForText(page.getByRole("alert"), "another decision was saved");
    const history = getRegion(page, "Saved decisions");
    await waitForText(history, "Her note");

    await getButton(page, "Save decision").click();
    await waitForText(history, "My note");
    expect(await history.getByRole("listitem").allInnerTexts()).toEqual([
      expect.stringMatching(/^No concern\s+My note\s+admin, .*“Matches”/),
      expect.stringMatching(/superseded\s+Her note\s+Ms Lee, /),
    ]);
    await expectAccessible(page);
  });

  test("doesn't clear a mismatch that appeared after it was loaded", async () => {
    await handIn({ sessionId: "changed", userId: "gus", typist: IMPOSTOR });
    const page = await fillDecision("changed", "Nothing to compare with");
    await enrollUser("gus", 30);
    await getButton(page, "Save decision").click();
    await waitForText(page.getByRole("alert"), "the finding changed");
    await waitForText(page, /typing is unlike the student's usual rhythm/);
    expect(await fixture.admin.getSession("changed", "reviews { number }")).toEqual({ reviews: [] });

    await getButton(page, "Save decision").click();
    await waitForText(getRegion(page, "Saved decisions"), "The finding was “Unlike their typing”");
  });

  test("shows a result in the queue when it has been updated", async () => {
    await handIn({ sessionId: "updated", userId: "hal", courseId: "art", typist: IMPOSTOR });
    await waitForCurrentResult(fixture.admin, "updated");
    // While this trigger exists, storing the recomputed result fails with a transient error.
    await fixture.installation.runSql(`
      CREATE FUNCTION reject_update() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN RAISE EXCEPTION USING ERRCODE = ''40001''; END';
      CREATE TRIGGER postpone BEFORE UPDATE ON "Result" FOR EACH ROW
        WHEN (OLD.finding = 'NOT_ENROLLED' AND NEW.finding <> OLD.finding) EXECUTE FUNCTION reject_update()`);
    let page;
    try {
      await enrollUser("hal", 31);
      page = await openPage("/#/courses/art", ADMIN_KEY);
      await waitForText(page.getByRole("table"), "being updated");
    } finally {
      await fixture.installation.runSql("DROP FUNCTION reject_update CASCADE");
    }
    await waitForText(page.getByRole("table"), "Unlike their typing");
    await page.getByText("being updated").waitFor({ state: "detached" });
  });

  test("doesn't promise a result for a damaged session", async () => {
    await ingestEssay(fixture.admin, { sessionId: "damaged", userId: "ben", courseId: "music", day: 3 });
    await fixture.installation.runSql(`UPDATE "Batch" SET content = '\\x09' FROM "Stream" t, "Session" s
      WHERE t.id = "streamId" AND s.id = t."sessionId" AND s."externalId" = 'damaged'`);
    await fixture.admin.close("damaged");
    const page = await openPage("/#/courses/music", ADMIN_KEY);
    await waitForText(page.getByRole("table"), "Couldn't be analysed");
    await page.getByRole("link", { name: "damaged" }).click();
    await waitForText(page.getByRole("alert"), "stored typing is damaged");
  });
});
