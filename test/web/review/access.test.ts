// Sign-in, the cards that each scope can see, and empty and error states.
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import {
  expectAccessible,
  getButton,
  getRegion,
  readRowHeaders,
  usePageOpener,
  waitForPageLoad,
  waitForText,
} from "../../support/review-page.js";
import { ingestEssay } from "../../support/simulated-class.js";

describeInBrowser("access to the review UI", () => {
  const chromium = useBrowser();

  describe("with no data", () => {
    const fixture = useServer();
    const openPage = usePageOpener(chromium, () => fixture.server.url);

    test("each page explains that it is empty or not found", async () => {
      const page = await openPage("/", ADMIN_KEY);
      await waitForText(page, "A course appears once its roster or its first typing arrives.");
      await page.getByRole("link", { name: "all sessions", exact: true }).click();
      await waitForText(page, "A session appears here as soon as a student starts typing");
      await getButton(page, "Export sessions as CSV").click();
      await waitForText(page, "There is nothing to export, since the list is empty.");
      await expectAccessible(page);
      for (const [route, noun] of Object.entries({
        "sessions/x": "session",
        "students/x": "student",
        "courses/x": "course",
        "sessions/%E0%A": "page",
        "students/a%09b": "page",
      })) {
        await page.goto(`/#/${route}`);
        await waitForText(page, `No such ${noun}`);
      }
    });
  });

  describe("with a closed session", () => {
    const fixture = useServer();
    const openPage = usePageOpener(chromium, () => fixture.server.url);
    const createKey = async (input) => (await fixture.admin.withKey(input)).key;

    beforeAll(async () => {
      for (const day of [1, 2]) await ingestEssay(fixture.admin, { sessionId: `ada-${day}`, userId: "ada", day });
      await ingestEssay(fixture.admin, { sessionId: "ben-1", userId: "ben", courseId: "maths", day: 1 });
      await fixture.admin.enroll("ada-1");
      await fixture.admin.close("ada-2");
    });

    test("signing in leaves the key in no URL, storage or cookie, and signing out ends it", async () => {
      const page = await openPage("/#/sessions/ada-2");
      const requestUrls = [];
      page.on("request", (request) => requestUrls.push(request.url()));
      for (const invalidKey of ["wrong", "ключ"]) {
        await page.getByLabel("Your key").fill(invalidKey);
        await getButton(page, "Sign in").click();
        await waitForText(page.getByRole("alert"), "That key wasn't accepted.");
      }
      await expectAccessible(page);
      await page.getByLabel("Your key").fill(` ${ADMIN_KEY} `);
      await getButton(page, "Sign in").click();
      await getRegion(page, "Finding").waitFor();

      const storageState = await page.context().storageState({ indexedDB: true });
      expect(JSON.stringify([requestUrls, page.url(), storageState, await page.content()])).not.toContain(ADMIN_KEY);
      expect(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length])).toEqual([
        "",
        0,
        0,
      ]);
      await getButton(page, "Sign out").click();
      await page.getByLabel("Your key").waitFor();
      await page.reload();
      await page.getByLabel("Your key").waitFor();
    });

    test.each([
      ["VERIFY", ["Finding", "The text", "What it was compared with", "Enrolment", "Details"]],
      [
        "IDENTIFY",
        ["Finding", "The text", "Whose typing is closest?", "What it was compared with", "Enrolment", "Details"],
      ],
      ["READ_TEXT", ["The text", "Timeline", "Enrolment", "Details"]],
      ["REVIEW", ["The text", "Decision", "Enrolment", "Details"]],
      ["ENROLL", ["The text", "Enrolment", "Details"]],
      ["ADMIN", ["The text", "Enrolment", "Details"]],
    ])(
      "a key with only %s sees only the permitted cards, and causes no authorization error",
      async (scope, expectedRegions) => {
        const page = await openPage("about:blank", await createKey({ scopes: [scope] }));
        for (const route of ["", "courses/history", "courses/history/students", "students/ada", "sessions/ada-2"]) {
          await page.goto("about:blank");
          await page.goto(`/#/${route}`);
          await waitForPageLoad(page);
          expect(await page.getByRole("alert").allInnerTexts()).toEqual([]);
        }
        expect(
          await page
            .getByRole("region")
            .evaluateAll((regions) =>
              regions.map((element) => element.ariaLabel ?? element.querySelector("h2").textContent),
            ),
        ).toEqual(expectedRegions);
        expect(await getButton(page, "Enrol this session").count()).toBe(scope === "ENROLL" ? 1 : 0);
        expect(await page.getByRole("link", { name: "Try it" }).count()).toBe(0);
      },
    );

    test("a key with only INGEST gets an explanation", async () => {
      await waitForText(await openPage("/", await createKey({ scopes: ["INGEST"] })), "This key can't review work");
    });

    test("a token in the page opens its course at another path, with no cookie and no sign-out", async () => {
      const token = await createKey({ scopes: ["VERIFY"], courseId: "history" });
      const page = await openPage("about:blank");
      const html = await (await page.request.get("/")).text();
      const body = html.replace("</head>", `<meta name="keywitness-token" content="${token}"></head>`);
      await page.route("/launch/1", (route) => route.fulfill({ contentType: "text/html", body }));
      await page.goto("/launch/1");
      expect((await readRowHeaders(page)).sort()).toEqual(["ada-1", "ada-2"]);
      await page.getByRole("link", { name: "ada-2" }).click();
      await getRegion(page, "Finding").waitFor();
      expect(page.url()).toBe(`${fixture.server.url}/launch/1#/sessions/ada-2`);
      expect(await getButton(page, "Sign out").count()).toBe(0);
      expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });
    });

    test("a network failure shows an error with a retry button", async () => {
      const page = await openPage("/", ADMIN_KEY);
      await waitForPageLoad(page);
      await page.context().setOffline(true);
      await page.getByRole("link", { name: "history" }).click();
      await waitForText(page.getByRole("alert"), "The server can't be reached. Check your connection, then try again.");
      await page.context().setOffline(false);
      await getButton(page, "Try again").click();
      await waitForText(page, "ada-2");
    });

    test("an unsaved note survives an expired sign-in", async () => {
      await ingestEssay(fixture.admin, { sessionId: "reviewed", userId: "cleo", courseId: "art", day: 1 });
      const page = await openPage("/#/sessions/reviewed", ADMIN_KEY);
      await page.getByLabel("Note").fill("A long note");
      await getButton(page, "Save decision").click();
      await waitForText(page, "Choose a decision first.");
      await page.getByRole("radio", { name: "No concern" }).check();
      await page.context().clearCookies();
      await page.getByLabel("Your key").fill(ADMIN_KEY);
      await getButton(page, "Sign in").click();
      await getRegion(page, "Finding").waitFor();
      await getButton(page, "Save decision").click();
      await waitForText(page, "Saved by");
      expect(await fixture.admin.getSession("reviewed", "review { note }")).toEqual({
        review: { note: "A long note" },
      });
    });
  });
});
