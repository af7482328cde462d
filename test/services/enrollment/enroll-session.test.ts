import { useSessionCleanup } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay } from "../../support/simulated-class.js";
import { UNTYPED_TEXT } from "../../support/submissions.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const fixture = useServer();
const ENROLLMENT_FIELDS = "enrollment { enough sessionCount unsupervised }";

beforeAll(() => enrollClass(fixture.admin));
useSessionCleanup(fixture);

test("a user reports whether their enrollment is sufficient", async () => {
  await ingestEssay(fixture.admin, { sessionId: "note", userId: "fay", typist: 20, day: 1, characters: 100 });
  expect(await fixture.admin.getUser("fay", ENROLLMENT_FIELDS)).toEqual({
    enrollment: { enough: false, sessionCount: 0, unsupervised: false },
  });
  await fixture.admin.enroll("note");
  expect(await fixture.admin.getUser("fay", ENROLLMENT_FIELDS)).toEqual({
    enrollment: { enough: false, sessionCount: 1, unsupervised: false },
  });
  expect(await fixture.admin.getUser("ada", ENROLLMENT_FIELDS)).toEqual({
    enrollment: { enough: true, sessionCount: 2, unsupervised: false },
  });
});

test("an enrolled session that an impostor typed is listed in disagreeingSessions", async () => {
  await ingestEssay(fixture.admin, { sessionId: "ada-3", userId: "ada", day: 3 });
  await fixture.admin.enroll("ada-3");
  expect(await fixture.admin.getUser("ada", "disagreeingSessions { id }")).toEqual({ disagreeingSessions: [] });
  await ingestEssay(fixture.admin, { sessionId: "impostor", userId: "ada", typist: 77, day: 1 });
  await fixture.admin.enroll("impostor");
  expect(await fixture.admin.getUser("ada", "disagreeingSessions { id }")).toEqual({
    disagreeingSessions: [{ id: "impostor" }],
  });
});

describe("automatic enrollment", () => {
  const GENUINE_TYPIST = 30;
  const IMPOSTOR_TYPIST = 77;
  const UNSUPERVISED_REASON = { code: "UNSUPERVISED_ENROLLMENT" };

  const setAutoEnroll = (isEnabled) =>
    fixture.admin.query(`mutation { setAutoEnroll(courseId: "history", enabled: ${isEnabled}) { autoEnroll } }`);
  const getReasons = async (sessionId) =>
    (await waitForCurrentResult(fixture.admin, sessionId, "reasons { code }")).reasons;

  /** Resolves to the session's enrollment, or null, once automatic enrollment has considered it. */
  async function submitEssay(sessionId, typist, day, characters = 1_800, finalText = null) {
    await ingestEssay(fixture.admin, { sessionId, userId: "gus", typist, day, characters });
    await fixture.admin.close(sessionId, finalText);
    const decidedQuery = `SELECT FROM "Session" WHERE "externalId" = $1 AND "enrollSettled"`;
    await waitUntil(async () => (await fixture.installation.runSql(decidedQuery, [sessionId])).length > 0);
    await waitForCurrentResult(fixture.admin, sessionId);
    return (await fixture.admin.getSession(sessionId, "enrollment { supervised }")).enrollment;
  }

  afterEach(() => setAutoEnroll(false));

  test("is off until the course enables it, and then enrolls the first session without verification", async () => {
    expect(await submitEssay("before", GENUINE_TYPIST, 1)).toBeNull();
    await setAutoEnroll(true);
    expect(await submitEssay("first", GENUINE_TYPIST, 2)).toEqual({ supervised: false });
    expect(await fixture.admin.getSession("before", "enrollment { supervised }")).toEqual({ enrollment: null });
  });

  test("enrolls a later session only on a strong match, and results report the unsupervised enrollment", async () => {
    await setAutoEnroll(true);
    await submitEssay("first", GENUINE_TYPIST, 2);
    expect(await submitEssay("impostor", IMPOSTOR_TYPIST, 3)).toBeNull();
    expect(await submitEssay("genuine", GENUINE_TYPIST, 4)).toEqual({ supervised: false });
    expect(await getReasons("impostor")).toContainEqual(UNSUPERVISED_REASON);
  });

  test("takes only the first session on trust, however short it is", async () => {
    await setAutoEnroll(true);
    expect(await submitEssay("short", GENUINE_TYPIST, 1, 230)).toEqual({ supervised: false });
    expect(await submitEssay("impostor", IMPOSTOR_TYPIST, 3, 800)).toBeNull();
    expect(await submitEssay("genuine", GENUINE_TYPIST, 4, 800)).toEqual({ supervised: false });
  });

  test("doesn't take a session with another finding on trust", async () => {
    await setAutoEnroll(true);
    const { text } = simulateEssay(GENUINE_TYPIST, 1, 400);
    const finalText = text + UNTYPED_TEXT;
    expect(await submitEssay("not-typed", GENUINE_TYPIST, 1, 400, finalText)).toBeNull();
    await ingestEssay(fixture.admin, {
      sessionId: "partial",
      userId: "gus",
      typist: GENUINE_TYPIST,
      day: 1,
      characters: 400,
    });
    await fixture.admin.handIn("closeSession", { sessionId: "partial", finalText, recordingUnavailable: true });
    await waitForCurrentResult(fixture.admin, "partial");
    expect(await fixture.admin.getUser("gus", "hasProfile")).toEqual({ hasProfile: false });
  });

  test("doesn't enroll an impostor's typing that was left out of a matching text", async () => {
    await setAutoEnroll(true);
    await submitEssay("first", GENUINE_TYPIST, 2);
    const discarded = { sessionId: "mixed", userId: "gus", courseId: "history", streamId: "discarded" };
    await fixture.admin.ingest({ ...discarded, ...simulateEssay(IMPOSTOR_TYPIST, 3, 3_000).content });
    const { text } = simulateEssay(GENUINE_TYPIST, 4, 1_800);
    expect(await submitEssay("mixed", GENUINE_TYPIST, 4, 1_800, text)).toBeNull();
    expect(await waitForCurrentResult(fixture.admin, "mixed")).toEqual({ verdict: "MATCH" });
  });

  test("never reverses an unenrollment, and is replaced by a supervised enrollment", async () => {
    await setAutoEnroll(true);
    await submitEssay("first", GENUINE_TYPIST, 2);
    expect(await submitEssay("genuine", GENUINE_TYPIST, 4)).toEqual({ supervised: false });
    await fixture.admin.unenroll("genuine");
    await fixture.admin.enroll("first");
    expect(await getReasons("genuine")).not.toContainEqual(UNSUPERVISED_REASON);
    expect(await fixture.admin.getUser("gus", ENROLLMENT_FIELDS)).toEqual({
      enrollment: { enough: true, sessionCount: 1, unsupervised: false },
    });
  });
});
