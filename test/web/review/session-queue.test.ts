import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import {
  downloadCsv,
  expectAccessible,
  getButton,
  getRegion,
  readRowHeaders,
  usePageOpener,
  waitForText,
} from "../../support/review-page.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";

const MARKUP = `<script>alert(1)</script><img src=x onerror=alert(2)>`;
const FORMULA = "=1+1\n=2+2;=3+3";

describeInBrowser("the review UI's session queue", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);

  test("keeps markup and formulas as text, in IDs, names, essays and notes", async () => {
    const [sessionId, userId, courseId] = ["=1+1/é?#%2F", "@a/b", "x/y"];
    const input = { courseId, name: MARKUP, members: [{ userId, name: MARKUP }] };
    await fixture.admin.query("mutation ($input: RosterInput!) { syncRoster(input: $input) { id } }", { input });
    await fixture.admin.ingest({ sessionId, userId, courseId, events: simulateUniformTyping(`${MARKUP} =1+1`) });

    const page = await openPage("/", ADMIN_KEY);
    await page.getByRole("link", { name: MARKUP }).click();
    await page.getByRole("link", { name: sessionId }).click();
    expect(await page.getByRole("group", { name: "What was written" }).textContent()).toBe(`${MARKUP} =1+1`);
    await getRegion(page, "Finding").waitFor();
    await waitForText(page.getByRole("link"), MARKUP);
    await page.getByRole("radio", { name: "No concern" }).check();
    await page.getByLabel("Note").fill(FORMULA + MARKUP);
    await getButton(page, "Save decision").click();
    await waitForText(page, "Saved by");
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
    await expectAccessible(page);

    await page.goBack();
    expect(await downloadCsv(page, "sessions")).toMatchObject([
      { Session: `'${sessionId}`, "Student ID": `'${userId}`, Student: MARKUP, Note: `'=1+1\n'=2+2;'=3+3${MARKUP}` },
    ]);
    await page.getByRole("link", { name: "Students" }).click();
    expect(await downloadCsv(page, "students")).toMatchObject([
      { "Student ID": `'${userId}`, "Enough enrolled": "false" },
    ]);
    await page.getByRole("link", { name: MARKUP }).click();
    await waitForText(page, "Firm findings need");
  });

  test("pages through 5,000 sessions that have no course, and exports them all", async () => {
    await fixture.admin.ingest({ sessionId: "many-1", userId: "busy", events: simulateUniformTyping("a") });
    await fixture.installation.runSql(`
      INSERT INTO "Session" ("institutionId", "userId", "externalId")
      SELECT "institutionId", "userId", 'many-' || n FROM "Session", generate_series(2, 5000) n
      WHERE "externalId" = 'many-1' ORDER BY n`);
    const page = await openPage("/#/sessions?search=many", ADMIN_KEY);
    await waitForText(page, "1–25 of 5,000 sessions");
    await getButton(page, "Next").click();
    await waitForText(page, "26–50 of 5,000 sessions");
    expect(await readRowHeaders(page)).toEqual(Array.from({ length: 25 }, (_, row) => `many-${4975 - row}`));
    await page.getByRole("link", { name: "many-4975" }).click();
    await waitForText(page, "Session ID");
    await page.goBack();
    await waitForText(page, "26–50 of 5,000 sessions");
    expect(new Set((await downloadCsv(page, "sessions")).map((row) => row.Session)).size).toBe(5000);

    await page.getByLabel("Search").fill("many-499\t");
    expect(await downloadCsv(page, "sessions")).toHaveLength(11);
    await waitForText(page, /^11 sessions$/);
    await page.getByLabel("Search").fill("nobody");
    await getButton(page, "Show everything").click();
    await waitForText(page, /^1–25 of/);
    expect(await page.getByLabel("Search").inputValue()).toBe("");
  });
});
