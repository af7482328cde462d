import fc from "fast-check";
import { useServer } from "../../support/installation.js";
import { ingestEssay, simulateEssay } from "../../support/simulated-class.js";
import { waitUntilSettled } from "../../support/wait.js";

const fixture = useServer();
const RUN_COUNT = Number(process.env.KEYWITNESS_PROPERTY_RUNS ?? 4);
const USER_IDS = ["ada", "ben", "cleo"];
const COURSE_IDS = ["history", "art"];
const FIELDS = "verdict score finding { kind } reasons { code } passages { from to verdict score }";
const FLAGGED_FINDINGS = ["MISMATCH", "PARTIAL_MISMATCH", "UNUSUAL_TIMINGS", "NOT_TYPED"];
let nextDay = 1;

const runMutation = (call) => fixture.admin.query(`mutation { ${call} { __typename } }`);

async function handIn({ userId, courseId }, typist, day = nextDay++, characters = 350) {
  const sessionId = `session-${nextDay++}`;
  const text = await ingestEssay(fixture.admin, { sessionId, userId, courseId, typist, day, characters });
  await fixture.admin.close(sessionId, text);
  return sessionId;
}

/** `session` is an existing free-text session, and the other arguments are arbitrary. */
const OPERATIONS = {
  handIn: (step) => handIn(step, step.userId),
  handInAsImpostor: (step) => handIn(step, step.otherUserId),
  async handInAndEnroll(step) {
    await fixture.admin.enroll(await handIn(step, step.userId));
  },
  async handInAndReplay(step) {
    const day = nextDay++;
    await handIn(step, step.userId, day);
    await handIn(step, step.userId, day);
  },
  async attemptPhrase({ userId, index }) {
    const sessionId = `attempt-${nextDay++}`;
    await fixture.admin.ingest({ sessionId, userId, phraseId: "login", ...simulateEssay(userId, 1, 20).content });
    await (index % 3 === 0 ? fixture.admin.close(sessionId) : fixture.admin.enroll(sessionId));
  },
  enroll: ({ session }) => fixture.admin.enroll(session.id),
  unenroll: ({ session }) => fixture.admin.unenroll(session.id),
  sendLateBatch({ session, otherUserId }) {
    const { events } = simulateEssay(otherUserId, nextDay++, 200).content;
    return fixture.admin.ingest({
      sessionId: session.id,
      userId: session.user.id,
      streamId: `late-${nextDay}`,
      events,
    });
  },
  revise: ({ session }) => fixture.admin.revise(session.id, `Revision ${nextDay++}`),
  setAutoEnroll: ({ session, index }) =>
    runMutation(`setAutoEnroll(courseId: "${session.course.id}", enabled: ${index % 2 === 0})`),
  syncRoster: ({ courseId, userId }) =>
    runMutation(`syncRoster(input: { courseId: "${courseId}", members: [{ userId: "${userId}" }] })`),
  eraseSession: ({ session }) => runMutation(`eraseSession(sessionId: "${session.id}")`),
  eraseUser: ({ session }) => runMutation(`eraseUser(userId: "${session.user.id}")`),
  eraseCourse: ({ session }) => runMutation(`eraseCourse(courseId: "${session.course.id}")`),
  // Without this, most steps would find no stored result to invalidate.
  waitUntilSettled: () => waitUntilSettled(fixture.admin),
};

const stepArbitrary = fc.record({
  operation: fc.constantFrom(...Object.keys(OPERATIONS), "enroll", "unenroll", "handInAndEnroll"),
  userId: fc.constantFrom(...USER_IDS),
  otherUserId: fc.constantFrom(...USER_IDS),
  courseId: fc.constantFrom(...COURSE_IDS),
  index: fc.nat(99),
});

async function listSessions(fields) {
  return (await fixture.admin.query(`{ sessions(first: 200) { nodes { id ${fields} } } }`)).sessions.nodes;
}

async function expectQueueToEqualFreshComputation() {
  await waitUntilSettled(fixture.admin);
  const stored = await listSessions(`analysisState needsALook result { current verification { ${FIELDS} } }`);
  const expected = [];
  for (const { id } of stored) {
    const { verification } = await fixture.admin.query(`{ verification(sessionId: "${id}") { ${FIELDS} } }`);
    const needsALook = FLAGGED_FINDINGS.includes(verification.finding.kind);
    expected.push({ id, analysisState: "UP_TO_DATE", needsALook, result: { current: true, verification } });
  }
  expect(stored).toEqual(expected);
}

test(
  "after any order of operations, the queue equals a fresh computation",
  async () => {
    const property = fc.asyncProperty(fc.array(stepArbitrary, { minLength: 8, maxLength: 12 }), async (steps) => {
      for (const userId of USER_IDS) {
        if (await fixture.admin.getUser(userId, "id")) await runMutation(`eraseUser(userId: "${userId}")`);
        await OPERATIONS.handInAndEnroll({ userId, courseId: COURSE_IDS[0] });
        await OPERATIONS.handIn({ userId, courseId: COURSE_IDS[1] });
      }
      await waitUntilSettled(fixture.admin);
      for (const step of steps) {
        const sessions = (await listSessions("phraseId user { id } course { id }")).filter(({ phraseId }) => !phraseId);
        const session = sessions[step.index % sessions.length];
        await OPERATIONS[session ? step.operation : "handInAndEnroll"]({ ...step, session });
      }
      await expectQueueToEqualFreshComputation();
    });
    await fc.assert(property, { seed: 13, numRuns: RUN_COUNT, endOnFailure: true });
  },
  60_000 * RUN_COUNT,
);
