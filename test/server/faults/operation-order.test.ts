import fc from "fast-check";
import { useServer } from "../../support/installation.js";
import { DAYS, StudentModel } from "../../support/student-model.js";

const fixture = useServer();
const stepArbitrary = fc.record({
  action: fc.constantFrom("enroll", "enroll", "unenroll", "unenroll", "eraseSession", "eraseSession", "eraseUser"),
  day: fc.constantFrom(...DAYS),
});

test("after any sequence of enrolling, unenrolling and erasing, and after a rebuild, the profile matches the events", async () => {
  const students = [];
  const property = fc.asyncProperty(fc.array(stepArbitrary, { minLength: 4, maxLength: 8 }), async (steps) => {
    const student = new StudentModel(`student${students.length}`, students.length + 1);
    students.push(student);
    // Starting from an empty profile, few sequences would remove an enrolled session.
    for (const day of DAYS) await student.runAction(fixture.admin, "enroll", day);
    for (const { action, day } of steps) {
      await student.runAction(fixture.admin, action, day);
      // This read fills the caches, which the next step must invalidate.
      await student.expectConsistentState(fixture.admin, fixture.installation);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 5, endOnFailure: true });

  const enrolled = students.flatMap(({ sessions }) => sessions.filter(({ isEnrolled }) => isEnrolled));
  expect(enrolled.length).toBeGreaterThan(0);
  expect(await fixture.installation.runJson(["rebuild"])).toEqual({ sessions: enrolled.length });
  for (const student of students) await student.expectConsistentState(fixture.admin, fixture.installation);
});
