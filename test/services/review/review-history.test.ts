import { captureError } from "../../support/client.js";
import { runErasure } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const MUTATION = "mutation ($input: ReviewInput!) { reviewSession(input: $input) { id } }";
const IMPOSTOR = 77;

/** Resolves to "SAVED", or to the error's code and reason. */
async function saveDecision(sessionId, input, client = fixture.admin) {
  const { errors } = await client.send(MUTATION, { input: { sessionId, decision: "NO_CONCERN", ...input } });
  return errors ? `${errors[0].extensions.code} ${errors[0].extensions.reason}` : "SAVED";
}

async function handIn(sessionId, essay) {
  await fixture.admin.close(sessionId, await ingestEssay(fixture.admin, { sessionId, userId: "ada", ...essay }));
  await waitForCurrentResult(fixture.admin, sessionId);
}

async function enrollNewUser(userId, typist) {
  for (const day of [1, 2]) {
    await ingestEssay(fixture.admin, { sessionId: `${userId}-${day}`, userId, typist, day });
    await fixture.admin.enroll(`${userId}-${day}`);
  }
}

beforeAll(() => enrollClass(fixture.admin));

test("every decision is kept with its finding, is exported, and is erased with its session", async () => {
  const { admin, installation } = fixture;
  const teacher = await admin.withKey({ name: "Ms Lee", scopes: ["REVIEW"] });
  await handIn("history", { typist: IMPOSTOR, day: 3 });
  expect(await saveDecision("history", { decision: "REFERRED", note: "First note" })).toBe("SAVED");
  expect(await saveDecision("history", { note: "Second note" }, teacher)).toBe("SAVED");
  const finding = { kind: "MISMATCH" };
  expect(
    await admin.getSession(
      "history",
      "review { number } reviews { number decision note reviewerName finding { kind } }",
    ),
  ).toEqual({
    review: { number: 2 },
    reviews: [
      { number: 1, decision: "REFERRED", note: "First note", reviewerName: "admin", finding },
      { number: 2, decision: "NO_CONCERN", note: "Second note", reviewerName: "Ms Lee", finding },
    ],
  });
  const { sessions } = (await admin.query('{ exportUser(userId: "ada") }')).exportUser;
  expect(sessions.find(({ id }) => id === "history")).toMatchObject({
    review: { note: "Second note" },
    reviews: [{ note: "First note" }, { note: "Second note" }],
  });
  await runErasure(admin, 'eraseSession(sessionId: "history")');
  expect(await installation.runSql(`SELECT FROM "Review" WHERE note LIKE '% note'`)).toEqual([]);
});

test("of reviewers who saw the same history and save at once, one succeeds", async () => {
  await handIn("contested", { day: 4 });
  const notes = ["a", "b", "c", "d"];
  const outcomes = await Promise.all(notes.map((note) => saveDecision("contested", { note, expectedReviewNumber: 0 })));
  expect(outcomes.toSorted()).toEqual([...Array(3).fill("CONFLICT NEWER_DECISION"), "SAVED"]);
  expect(await fixture.admin.getSession("contested", "reviews { note }")).toEqual({
    reviews: [{ note: notes[outcomes.indexOf("SAVED")] }],
  });
  expect(await saveDecision("contested", { expectedReviewNumber: 1 })).toBe("SAVED");
});

test("a decision on a finding that has changed is refused, and the new mismatch stays in the queue", async () => {
  await handIn("changed", { userId: "gus", typist: IMPOSTOR, day: 5 });
  await enrollNewUser("gus", 30);
  expect(await saveDecision("changed", { expectedFinding: "NOT_ENROLLED" })).toBe("CONFLICT FINDING_CHANGED");
  await waitForCurrentResult(fixture.admin, "changed");
  expect(await fixture.admin.getSession("changed", "needsALook reviews { number }")).toEqual({
    needsALook: true,
    reviews: [],
  });
  expect(await saveDecision("changed", { expectedFinding: "MISMATCH" })).toBe("SAVED");
  expect(await fixture.admin.getSession("changed", "needsALook")).toEqual({ needsALook: false });
});

test("work whose finding becomes a mismatch after a decision returns to the queue", async () => {
  await handIn("reopened", { userId: "hal", typist: IMPOSTOR, day: 6 });
  expect(await saveDecision("reopened", { expectedFinding: "NOT_ENROLLED" })).toBe("SAVED");
  await enrollNewUser("hal", 31);
  await waitForCurrentResult(fixture.admin, "reopened");
  expect(await fixture.admin.getSession("reopened", "needsALook review { finding { kind } }")).toEqual({
    needsALook: true,
    review: { finding: { kind: "NOT_ENROLLED" } },
  });
});

test("a decision on a version that has been revised is refused", async () => {
  await handIn("revised", { day: 7 });
  await fixture.admin.revise("revised", "Another text");
  expect(await saveDecision("revised", { expectedVersion: 1 })).toBe("CONFLICT NEWER_VERSION");
  expect(await saveDecision("revised", { expectedVersion: 2 })).toBe("SAVED");
});

test("a key that may not read findings can't probe them with expectedFinding", async () => {
  const teacher = await fixture.admin.withKey({ scopes: ["REVIEW"] });
  const input = { sessionId: "ada-1", decision: "NO_CONCERN", expectedFinding: "MISMATCH" };
  expect(await captureError(teacher.query(MUTATION, { input }))).toBe(
    "FORBIDDEN: `expectedFinding` needs the scope VERIFY or IDENTIFY.",
  );
});
