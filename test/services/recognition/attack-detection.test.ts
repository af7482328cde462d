import { createSeededRandom } from "../../../src/engine/math/random.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
beforeAll(() => enrollClass(fixture.admin));

describe("forged typing is never a MATCH, and is never enrolled automatically", () => {
  const random = createSeededRandom(1);
  const enrolledEvents = simulateEssay("ada", 1).content.events;
  beforeAll(() => fixture.admin.query('mutation { setAutoEnroll(courseId: "history", enabled: true) { id } }'));

  test.each([
    [
      "SCRIPTED",
      "newcomer",
      simulateUniformTyping(simulateEssay("ada", 5).text).map((event) => ({
        ...event,
        time: event.time + 9 * random.drawUniform(),
      })),
    ],
    [
      "REPLAYED",
      "ada",
      enrolledEvents.map((event) => ({ ...event, time: event.time + 1e6 + 3 * random.drawNormal() })),
    ],
  ])("%s", async (code, userId, events) => {
    await fixture.admin.ingest({ sessionId: code, userId, courseId: "history", events });
    await fixture.admin.close(code);
    const { verdict, reasons, passages } = await waitForCurrentResult(
      fixture.admin,
      code,
      "verdict reasons { code } passages { verdict }",
    );
    expect(reasons).toContainEqual({ code });
    expect([verdict, ...passages.map((passage) => passage.verdict)]).not.toContain("MATCH");
    expect(await fixture.admin.getSession(code, "needsALook enrollment { supervised }")).toEqual({
      needsALook: true,
      enrollment: null,
    });
  });
});
