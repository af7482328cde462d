// The review UI on the demo's simulated class.
import { group } from "d3-array";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { useDemo } from "../../support/installation.js";
import {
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
import { waitUntil } from "../../support/wait.js";

describeInBrowser("the review UI on the demo", () => {
  const demo = useDemo();
  const openPage = usePageOpener(useBrowser(), () => demo.url);
  const openRoute = (route) => openPage(`/#/${route}`, demo.adminKey);
  const fetchText = async (id) => (await demo.admin.getSession(id, "composition { text }")).composition.text;

  test("the demo's link signs in once, and removes its ticket from the URL", async () => {
    const page = await openPage(demo.signInUrl);
    await waitForText(page, "4 need a look");
    expect(page.url()).toBe(`${demo.url}/#/`);
    await page.goBack();
    expect(page.url()).toBe("about:blank");
    await page.goto(demo.signInUrl);
    await waitForText(page, "4 need a look");
    await waitForText(
      await openPage(demo.signInUrl),
      "That link has been used or has expired. Sign in with your key instead.",
    );
  });

  test("the queue lists flagged sessions first, and keeps its search and filter through a reload", async () => {
    const page = await openRoute("courses/simulated-class");
    expect((await readRowHeaders(page)).slice(0, 4).sort()).toEqual([
      "essay-ghost-written",
      "essay-pasted",
      "essay-scripted",
      "essay-shared",
    ]);
    await page.getByLabel("Search").fill("birch");
    await waitForText(page, /^3 sessions$/);
    await page.getByLabel("Show").selectOption("Needs a look");
    await waitForText(page, /^1 session$/);
    await page.reload();
    expect(await readRowHeaders(page)).toEqual(["essay-ghost-written"]);
  });

  test("the queue filters by each finding that it shows, and exports the same findings", async () => {
    const page = await openRoute("courses/simulated-class");
    const rows = await downloadCsv(page, "sessions");
    const rowsByLabel = group(rows, (row) => row.Finding);
    expect(rowsByLabel.size).toBeGreaterThanOrEqual(7);
    for (const [label, expectedRows] of rowsByLabel) {
      await page.getByLabel("Show").selectOption({ label });
      const expectedIds = expectedRows.map((row) => row.Session).join();
      await waitUntil(async () => (await readRowHeaders(page)).join() === expectedIds);
      await waitForText(page.getByRole("table"), label);
    }

    await page.getByLabel("Show").selectOption({ label: "Everything" });
    await waitForText(page.getByRole("row", { name: "essay-quoting" }), /^Matches 2\d% pasted$/);
    const uncheckableRow = page.getByRole("row", { name: "essay-touch-screen" });
    expect(await uncheckableRow.locator(".tone-neutral").innerText()).toBe("Can't be checked");
    await waitForText(uncheckableRow, "Handed in");
    expect(Number(rows.find((row) => row.Session === "essay-quoting")["Share: Pasted"])).toBeCloseTo(0.25, 1);
  });

  test("revised work lists each version with its finding and text", async () => {
    const { versions } = await demo.admin.getSession("post-revised", "versions { finalText }");
    const page = await openRoute("sessions/post-revised");
    await waitForPageLoad(page);
    const items = await getRegion(page, "Versions").getByRole("listitem").all();
    expect(items).toHaveLength(2);
    for (const [index, badgeText] of [/^Matches$/, /^Matches \d+% pasted$/].entries()) {
      await waitForText(items[index], badgeText);
      await items[index].getByText(`Text of version ${index + 1}`).click();
      expect(await items[index].locator(".prose").innerText()).toBe(versions[index].finalText);
    }
    await expectAccessible(page);
  });

  test.each([
    ["essay-honest", "MATCH", ["MATCH"], ["Like their typing"]],
    ["essay-ghost-written", "MISMATCH", ["MISMATCH"], ["Unlike their typing"]],
    ["essay-shared", "PARTIAL_MISMATCH", ["MATCH", "MISMATCH", "MATCH"], ["Like their typing", "Unlike their typing"]],
    ["essay-scripted", "UNUSUAL_TIMINGS", [expect.not.stringMatching(/^MATCH/)], [expect.not.stringMatching(/^Like/)]],
    ["essay-pasted", "NOT_TYPED", ["MATCH", "PASTED"], ["Like their typing", "Pasted"]],
    ["essay-quoting", "MATCH", ["MATCH", "PASTED", "MATCH"], ["Like their typing", "Pasted"]],
    ["essay-touch-screen", "UNCHECKABLE", ["MATCH", "TOUCH_KEYBOARD"], ["Like their typing", "Can't be checked"]],
    ["essay-too-short", "INSUFFICIENT_DATA", ["UNDECIDED"], ["Undecided"]],
  ])("%s shows the server's finding, its coverage and its highlighted text", async (id, kind, highlights, parts) => {
    const { finding } = (await demo.admin.query(`{ verification(sessionId: "${id}") { finding { kind message } } }`))
      .verification;
    expect(finding.kind).toBe(kind);
    const page = await openRoute(`sessions/${id}`);
    await waitForPageLoad(page);
    expect(await getRegion(page, "Finding").getByRole("heading", { level: 2 }).innerText()).toBe(finding.message);
    const coverage = page.getByRole("figure", { name: "How much of the text was checked" });
    expect((await coverage.getByRole("listitem").allTextContents()).map((item) => item.replace(/ \d+%$/, ""))).toEqual(
      parts,
    );
    const essay = page.getByRole("group", { name: "What was written" });
    expect(await essay.textContent()).toBe(await fetchText(id));
    expect(await essay.locator("span").evaluateAll((spans) => spans.map((span) => span.dataset.highlight))).toEqual(
      highlights,
    );
    expect(await page.locator("body").textContent()).not.toMatch(/cheat|guilt|fraud|plagiar|dishonest|impost/i);
  });

  test("a mismatch shows the false mismatch rate and innocent explanations", async () => {
    const query = `{ verification(sessionId: "essay-ghost-written") { errorRates { falseMismatch } } }`;
    const expectedCount = Math.round(1000 * (await demo.admin.query(query)).verification.errorRates.falseMismatch);
    const finding = getRegion(await openRoute("sessions/essay-ghost-written"), "Finding");
    await waitForText(finding, `Of 1,000 pieces that students typed themselves, about ${expectedCount} would look`);
    await waitForText(finding, "A different keyboard");
    expect(await finding.locator(".icon-array .marked").count()).toBe(expectedCount);
  });

  test("the replay plays to the final text, and can seek backward", async () => {
    const page = await openRoute("sessions/essay-pasted");
    const text = await fetchText("essay-pasted");
    const draft = page.getByRole("group", { name: "The text at that moment" });
    await page.getByLabel("Speed").selectOption("100 times");
    await getButton(page, "Replay").click();
    await waitUntil(async () => (await draft.textContent()) === text);
    await page
      .getByRole("listitem")
      .filter({ hasText: "Like their typing", has: page.getByRole("button") })
      .getByRole("button")
      .click();
    await waitUntil(async () => (await draft.textContent()).length < 10);
    await page.getByRole("slider").fill("20");
    await waitUntil(async () => (await draft.textContent()).length > 20);
    await waitUntil(async () => (await draft.textContent()).length < 300);
    expect(await draft.textContent()).toContain(text.slice(0, 20));
  });

  test("the comparison shows the API's candidates, down to the word table", async () => {
    const fields = "votes user { name } gd { mean } wordTable { word }";
    const query = `{ authorship(sessionId: "essay-shared") { candidates { ${fields} } } }`;
    const { candidates } = (await demo.admin.query(query)).authorship;
    const page = await openRoute("sessions/essay-shared");
    await getButton(page, "Compare with other students").click();
    await waitForText(page, /resemble the typing of Larch/);
    const secondRow = page.getByRole("table", { name: "Candidates" }).getByRole("row").nth(2);
    const [, votes, gdm] = await secondRow.getByRole("cell").allInnerTexts();
    expect([votes, gdm]).toEqual([String(candidates[1].votes), candidates[1].gd.mean.toFixed(2)]);
    expect((await downloadCsv(page, "candidates")).map((row) => row.Student)).toEqual(
      candidates.map(({ user }) => user.name),
    );

    await page.getByLabel("Look closer at").selectOption("2");
    expect(await readRowHeaders(page, "Distances by feature")).toHaveLength(4);
    await page.getByText("Word table").click();
    expect((await downloadCsv(page, "words")).map(({ word }) => word)).toEqual(
      candidates[1].wordTable.map(({ word }) => word),
    );
    await page.getByText("What weighed most").click();
    await page.getByRole("slider").fill("30");
    await expectAccessible(page);
    await page.getByLabel("Rank by").selectOption("Context tree");
    await waitForText(page, "The order is by votes.");
    expect(await page.getByRole("columnheader", { name: "Score" }).count()).toBe(0);
  });

  test("a student's page draws their trie, which can be navigated by keyboard", async () => {
    const page = await openRoute("students/student-1");
    await waitForText(page, "Enough enrolled");
    const sessionNames = await readRowHeaders(page);
    expect(sessionNames.sort()).toEqual([
      "The causes of a war",
      "Typing enrolment",
      "essay-honest",
      "week-1-student-1",
      "week-2-student-1",
    ]);
    const [node] = (await demo.admin.getUser("student-1", `trie(prefix: "t") { instancesBelow }`)).trie;
    await focusAndPress(getButton(page, `t: ${node.instancesBelow} words`));
    await page.getByRole("button", { name: /^w: / }).waitFor({ state: "detached" });
    expect(await page.getByLabel("Start from").inputValue()).toBe("t");
    await page.getByLabel("Start from").fill("qqq");
    await waitForText(page, "No such words");
    await page.getByLabel("Read words from their").selectOption("Last letter");
    await page.getByLabel("Ending in").fill("ing");
    await page.getByRole("button", { name: /^gni/ }).first().waitFor();
  });

  test("the demo's links open a student's pages and a teacher's invitation", async () => {
    const expectedTexts = {
      enrollment: "may your typing be recorded?",
      assignment: "extended for you",
      appeal: "I had hurt my wrist",
      staffInvitation: "Choose a password",
    };
    for (const [name, text] of Object.entries(expectedTexts)) await waitForText(await openPage(demo.links[name]), text);
  });

  test.each([
    "",
    "sessions",
    "courses/simulated-class",
    "courses/simulated-class/students",
    "sessions/essay-ghost-written",
    "sessions/essay-pasted",
    "sessions/essay-touch-screen",
    "students/student-2",
    "nowhere",
  ])("#/%s is accessible", async (route) => expectAccessible(await openRoute(route)));
});
