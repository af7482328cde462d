import { useServer } from "../../support/installation.js";
import { ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();

test("in a large course, a better-fitting classmate is found", async () => {
  const enrollEssay = async (userId, typist, day) => {
    await ingestEssay(fixture.admin, { sessionId: `${userId}-${day}`, userId, typist, day, courseId: "lecture" });
    await fixture.admin.enroll(`${userId}-${day}`);
  };
  await enrollEssay("first", 200, 1);
  for (let typist = 201; typist <= 270; typist++) await enrollEssay(`listener-${typist}`, typist, 1);
  await ingestEssay(fixture.admin, { sessionId: "notes", userId: "first", typist: 200, day: 9, courseId: "lecture" });
  const { verification } = await fixture.admin.query('{ verification(sessionId: "notes") { verdict } }');
  expect(verification.verdict).toBe("MATCH");

  for (const day of [2, 3, 4, 5, 6, 7]) await enrollEssay("last", 200, day);
  await fixture.admin.close("notes");
  expect((await waitForCurrentResult(fixture.admin, "notes")).verdict).toBe("INCONCLUSIVE");
});
