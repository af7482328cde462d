import { captureError } from "../../support/client.js";
import { runErasure } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const fixture = useServer();
const updateInstitution = (input) =>
  fixture.admin.query("mutation ($input: InstitutionInput!) { updateInstitution(input: $input) { name } }", { input });
const waitForTextDeletion = (id) =>
  waitUntil(async () => (await fixture.admin.getSession(id, "textDeletedAt")).textDeletedAt);
const verifySession = async (id) =>
  (await fixture.admin.query("query ($id: ID!) { verification(sessionId: $id) { verdict reasons { code } } }", { id }))
    .verification;

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await updateInstitution({ storagePolicy: "NO_TEXT" });
  // gus-1 is enrolled while it still has its text, and gus-2 after its text is deleted.
  for (const day of [1, 2]) {
    await fixture.admin.close(
      `gus-${day}`,
      await ingestEssay(fixture.admin, { sessionId: `gus-${day}`, userId: "gus", typist: 30, day }),
    );
    if (day === 2) await waitForTextDeletion("gus-2");
    await fixture.admin.enroll(`gus-${day}`);
  }
  await waitForTextDeletion("gus-1");
});

test("under NO_TEXT, the text can be recovered from neither the API nor the stored batches", async () => {
  expect(
    await fixture.admin.getSession(
      "gus-1",
      "events { key } edits { text } words { text } finalText composition { text } user { trie { path } }",
    ),
  ).toEqual({
    events: [],
    edits: [],
    words: [],
    finalText: null,
    composition: { text: "" },
    user: { trie: [] },
  });
  const [exported] = (await fixture.admin.query('{ exportUser(userId: "gus") }')).exportUser.sessions;
  const listPressedCodes = ({ events }) => events.filter(({ type }) => type === "DOWN").map(({ code }) => code);
  const [before, after] = [
    listPressedCodes(simulateEssay(30, 1).content),
    listPressedCodes(exported.streams[0].batches[0]),
  ];
  const listCodeRuns = (codes) => codes.slice(15).map((_, start) => codes.slice(start, start + 16).join());
  expect(after.length).toBeGreaterThan(0.9 * before.length);
  expect(listCodeRuns(after).filter((run) => listCodeRuns(before).includes(run))).toEqual([]);
  expect(await captureError(fixture.admin.ingest({ sessionId: "gus-1", userId: "gus", batch: 1, events: [] }))).toMatch(
    /^CONFLICT: .* text deleted/,
  );
});

test("under NO_TEXT, a profile distinguishes the genuine user from an impostor, and results are kept", async () => {
  await ingestEssay(fixture.admin, { sessionId: "genuine", userId: "gus", typist: 30, day: 3 });
  await ingestEssay(fixture.admin, { sessionId: "impostor", userId: "gus", typist: 77, day: 3 });
  expect([(await verifySession("genuine")).verdict, (await verifySession("impostor")).verdict]).toEqual([
    "MATCH",
    "MISMATCH",
  ]);
  await fixture.admin.close("impostor");
  await waitForTextDeletion("impostor");
  await runErasure(fixture.admin, 'eraseUser(userId: "cleo")');
  expect(await verifySession("impostor")).toMatchObject({
    verdict: "MISMATCH",
    reasons: expect.arrayContaining([{ code: "TEXT_DELETED" }]),
  });
});

describe("under NO_TEXT, work that is handed in before most of its recording has arrived", () => {
  /** Returns the batch that is still missing. */
  async function handInEarly(sessionId, day) {
    const { text, content } = simulateEssay(30, day);
    const cutTime = content.edits[Math.floor(content.edits.length / 5)].time;
    const selectPart = (isEarly) => ({
      sessionId,
      userId: "gus",
      courseId: "history",
      events: content.events.filter(({ time }) => time < cutTime === isEarly),
      edits: content.edits.filter(({ time }) => time < cutTime === isEarly),
    });
    await fixture.admin.ingest(selectPart(true));
    await fixture.admin.close(sessionId, text);
    expect(await waitForCurrentResult(fixture.admin, sessionId, "finding { kind }")).toEqual({
      finding: { kind: "NOT_TYPED" },
    });
    return { ...selectPart(false), batch: 1 };
  }

  test("takes the late batch, is judged with it, and then loses its text", async () => {
    expect(await fixture.admin.ingest(await handInEarly("late", 4))).toEqual({ duplicate: false, late: true });
    await waitForTextDeletion("late");
    expect(await fixture.admin.getSession("late", "needsALook finalText result { verification { verdict } }")).toEqual({
      needsALook: false,
      finalText: null,
      result: { verification: { verdict: "MATCH" } },
    });
  });

  test("loses its text after three days if no batch comes", async () => {
    await handInEarly("abandoned", 5);
    await fixture.installation.runSql(
      `UPDATE "Session" SET "closedAt" = now() - interval '73 hours' WHERE "externalId" = 'abandoned' AND "textDeletedAt" IS NULL`,
    );
    // A change of retention runs the maintenance.
    await updateInstitution({ retentionDays: 1_000 });
    await waitForTextDeletion("abandoned");
    expect(await fixture.admin.getSession("abandoned", "needsALook")).toEqual({ needsALook: true });
  });
});
