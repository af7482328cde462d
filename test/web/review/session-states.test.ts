// How the review UI shows unknown typists, live trust, replays, pass phrases, withdrawn consent and deleted text.
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import { expectAccessible, getButton, getRegion, usePageOpener, waitForText } from "../../support/review-page.js";
import { enrollClass, ingestEssay, simulateEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const IMPOSTOR = 77;

describeInBrowser("the review UI", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);
  beforeAll(() => enrollClass(fixture.admin));

  test("groups sessions that one unenrolled impostor typed, and lists what couldn't be compared", async () => {
    for (const [day, userId] of ["ada", "ben"].entries()) {
      await ingestEssay(fixture.admin, {
        sessionId: `${userId}-essay`,
        userId,
        typist: IMPOSTOR,
        day: day + 10,
        characters: 1500,
      });
      await fixture.admin.close(`${userId}-essay`);
      await waitForCurrentResult(fixture.admin, `${userId}-essay`);
    }
    await ingestEssay(fixture.admin, { sessionId: "cleo-note", userId: "cleo", day: 12, characters: 20 });
    await fixture.admin.close("cleo-note");
    const page = await openPage("/#/courses/history", ADMIN_KEY);
    await getButton(page, "Look across the course").click();
    await waitForText(page, "These resemble each other");
    const card = getRegion(page, "Work that is typed alike");
    expect(await card.locator(".notice").getByRole("listitem").allInnerTexts()).toEqual([
      "ben-essay · ben",
      "ada-essay · ada",
    ]);
    await card.getByText("Too little typing").click();
    await waitForText(card, "cleo-note · cleo");
    await expectAccessible(page);
  });

  test("follows an open session live until it is closed", async () => {
    const sessionId = "live";
    const ingestStream = (streamIndex, typist) =>
      fixture.admin.ingest({
        sessionId,
        userId: "dev",
        streamId: String(streamIndex),
        events: simulateEssay(typist, 7).content.events,
      });
    await ingestStream(0, "dev");
    const page = await openPage("/#/sessions/live", ADMIN_KEY);
    await waitForText(page, "No change of rhythm noticed");
    await ingestStream(1, IMPOSTOR);
    await waitForText(page, "The rhythm has changed");
    await expectAccessible(page);
    await fixture.admin.close(sessionId);
    await waitForText(page, /Handed in/);
    await waitForText(page, /typing is unlike the student's usual rhythm/);
    expect(await getRegion(page, "Being written now").count()).toBe(0);
  });

  test("says when a decision or a concern belongs to an earlier version", async () => {
    const [sessionId, userId, courseId] = ["revised", "eli", "forum"];
    const pastedText = simulateEssay(IMPOSTOR, 30).text;
    const edits = [{ time: 0, inputType: "insertFromPaste", position: 0, removed: 0, text: pastedText }];
    await fixture.admin.ingest({ sessionId, userId, courseId, streamId: "first", events: [], edits });
    await fixture.admin.close(sessionId, pastedText);
    await waitForCurrentResult(fixture.admin, sessionId);
    await fixture.admin.query(
      `mutation { reviewSession(input: { sessionId: "revised", decision: FOLLOW_UP }) { id } }`,
    );
    const text = await ingestEssay(fixture.admin, { sessionId, userId, courseId, day: 31 });
    const mutation = `mutation ($text: String!) { reviseSession(sessionId: "revised", finalText: $text) { id } }`;
    await fixture.admin.query(mutation, { text });
    await waitForCurrentResult(fixture.admin, sessionId);

    const page = await openPage("/#/courses/forum?show=revised", ADMIN_KEY);
    await waitForText(page.getByRole("table"), "An earlier version needed a look");
    await page.getByRole("link", { name: sessionId }).click();
    await waitForText(getRegion(page, "Versions"), "Not all typed here");
    await waitForText(
      page,
      "about version 1, which has since been revised. When it was decided, the finding was “Not all",
    );
  });

  test("gives no error rate for timings that repeat another session's", async () => {
    await ingestEssay(fixture.admin, { sessionId: "replayed", userId: "ada", day: 1 });
    const page = await openPage("/#/sessions/replayed", ADMIN_KEY);
    await waitForText(page, "The timings don't look like fresh typing by hand");
    expect(await page.getByText("How sure is this?").count()).toBe(0);
  });

  test("labels a pass phrase, and shows nothing of a secret one", async () => {
    await fixture.admin.query(`mutation { declareSecretPhrase(userId: "ada", phraseId: "door") }`);
    await fixture.admin.ingest({
      sessionId: "secret-attempt",
      userId: "ada",
      phraseId: "door",
      events: simulateUniformTyping("zebra quartz jukebox"),
    });
    const page = await openPage("/#/sessions/secret-attempt", ADMIN_KEY);
    await waitForText(page, "Pass phrase “door”");
    await waitForText(page, "its keys were never stored");
    await expectAccessible(page);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("shows that a student has withdrawn consent", async () => {
    await fixture.admin.ingest({ sessionId: "before-withdrawal", userId: "fay", events: simulateUniformTyping("a") });
    await fixture.admin.query(`mutation { recordConsent(input: { userId: "fay", given: false }) { state } }`);
    await waitForText(await openPage("/#/students/fay", ADMIN_KEY), "This student has refused or withdrawn consent");
  });

  test("says that a text was deleted, and still gives its finding", async () => {
    const setStoragePolicy = (policy) =>
      fixture.admin.query(`mutation { updateInstitution(input: { storagePolicy: ${policy} }) { name } }`);
    // A session keeps the policy that was in force at its first batch.
    await setStoragePolicy("NO_TEXT");
    await ingestEssay(fixture.admin, { sessionId: "no-text", userId: "ada", day: 5 }).finally(() =>
      setStoragePolicy("EVENTS"),
    );
    await fixture.admin.close("no-text");
    await waitUntil(async () => (await fixture.admin.getSession("no-text", "textDeletedAt")).textDeletedAt);
    const page = await openPage("/#/sessions/no-text", ADMIN_KEY);
    await waitForText(page, "The text and keystrokes were deleted on");
    await waitForText(page, "The typing matches the student's usual rhythm.");
    expect(await page.getByText(/Timeline|Time writing/).count()).toBe(0);
  });
});
