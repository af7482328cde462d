import { setTimeout as sleep } from "node:timers/promises";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { simulatedProse } from "../../../src/engine/simulation/index.js";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, useServer } from "../../support/installation.js";
import {
  confirmAction,
  expectAccessible,
  focusAndPress,
  getButton,
  getRegion,
  usePageOpener,
  waitForText,
} from "../../support/review-page.js";

/** Types with random delays. Uniform delays would be classified as a coarse clock, and the typing not enrolled. */
async function typeUnevenly(page, text, seed) {
  const random = xoroshiro128plus(seed);
  for (const key of text) {
    await page.keyboard.press(key, { delay: uniformInt(random, 25, 70) });
    await sleep(uniformInt(random, 5, 60));
  }
}

describeInBrowser("the review UI's trial page", () => {
  const fixture = useServer();
  const openPage = usePageOpener(useBrowser(), () => fixture.server.url);

  test("enrolls a visitor, shows a live finding, and erases the trial", async () => {
    const listTrialSessions = async (closed = null) => {
      const query = `{ sessions(filter: { courseId: "try-it", closed: ${closed} }) { nodes { finalText enrollment { supervised } } } }`;
      return (await fixture.admin.query(query)).sessions.nodes;
    };
    const [enrollmentText, probeText] = [simulatedProse(1, 260), simulatedProse(2, 80)];
    await fixture.admin.ingest({ sessionId: "try-it-other-1", userId: "try-it-other", courseId: "try-it", events: [] });
    await fixture.admin.query(
      `mutation { publishNotice(input: { text: "We time keys.", lawfulBasis: CONSENT }) { version } }`,
    );
    const page = await openPage("/#/try", ADMIN_KEY);
    await waitForText(page, "We time keys.");
    await expectAccessible(page);
    await focusAndPress(getButton(page, "Agree and start"));
    await getButton(page, "Enrol my typing").click();
    await waitForText(page, "Type something first.");
    await page.getByRole("textbox").focus();
    await page.keyboard.insertText("Words with no keys behind them.");
    await getButton(page, "Enrol my typing").click();
    await waitForText(page, "That typing couldn't be used.");
    await typeUnevenly(page, enrollmentText, 1);
    await waitForText(page, /About 7\d\d more keystrokes to go/);
    await expectAccessible(page);
    await page.reload();
    await waitForText(page, /About 7\d\d more keystrokes to go/);
    await focusAndPress(getButton(page, "Enrol my typing"));
    await focusAndPress(getButton(page, "Go on with what is enrolled"));

    await waitForText(page, "No finding yet");
    await typeUnevenly(page, probeText, 2);
    await waitForText(getRegion(page, "Finding"), "How sure is this?");
    await expectAccessible(page);
    await focusAndPress(getButton(page, "Finish"));
    await page.getByRole("link", { name: "Open the full report" }).click();
    expect(await page.getByRole("group", { name: "What was written" }).textContent()).toBe(probeText);
    expect(await listTrialSessions(true)).toEqual([
      { finalText: probeText, enrollment: null },
      { finalText: null, enrollment: { supervised: true } },
      { finalText: "Words with no keys behind them.", enrollment: { supervised: true } },
    ]);

    await page.goBack();
    await focusAndPress(getButton(page, "Erase this trial"));
    await waitForText(page, "The typing from this trial has been erased.");
    expect(await listTrialSessions()).toHaveLength(1);
    await confirmAction(page, "Erase all trials");
    await waitForText(page, "The typing from all trials has been erased.");
    expect(await listTrialSessions()).toEqual([]);
    expect(await fixture.admin.query(`{ course(id: "try-it") { id } }`)).toEqual({ course: null });
  });
});
