import { simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { Client, captureError } from "../../support/client.js";
import { useSessionCleanup } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const SHARED_TEXT = "honesty is the best policy";
const SECRET_TEXT = "zebra quartz jukebox";
// Each suite resets `seed` before a test, so that its attempts are the same in any order and replay no enrolled one.
let seed = 0;
let lastSharedSeed;

function simulatePhrase(typist, text) {
  // These tests are about timing, so a sample with a corrected typo is simulated again.
  const content = simulateTyping(simulatedTypist(typist), text, { seed: ++seed });
  return content.events.some(({ code }) => code === "Backspace") ? simulatePhrase(typist, text) : content;
}

async function ingestAttempt(userId, phraseId, typist, text, client = fixture.admin) {
  const sessionId = `${phraseId}-${++seed}`;
  await client.ingest({ sessionId, userId, phraseId, courseId: "exam", ...simulatePhrase(typist, text) });
  return sessionId;
}

async function enrollTenAttempts(...args) {
  for (let count = 0; count < 10; count++) await fixture.admin.enroll(await ingestAttempt(...args));
}

async function verifySession(id) {
  const { verification } = await fixture.admin.query(
    "query ($id: ID!) { verification(sessionId: $id) { verdict reasons { code } } }",
    { id },
  );
  return { verdict: verification.verdict, reasons: verification.reasons.map(({ code }) => code) };
}

const declareSecret = (userId, phraseId) =>
  fixture.admin.query(
    "mutation ($userId: ID!, $phraseId: ID!) { declareSecretPhrase(userId: $userId, phraseId: $phraseId) }",
    { userId, phraseId },
  );

beforeAll(async () => {
  for (const [index, userId] of ["ada", "ben", "cleo"].entries()) {
    await enrollTenAttempts(userId, "motto", index + 1, SHARED_TEXT);
  }
  lastSharedSeed = seed;
  await declareSecret("dev", "login");
  await enrollTenAttempts("dev", "login", 4, SECRET_TEXT);
});
useSessionCleanup(fixture);

describe("a shared phrase", () => {
  beforeEach(() => {
    seed = lastSharedSeed;
  });

  test("distinguishes the genuine user from an impostor, and detects mistyped text", async () => {
    expect((await verifySession(await ingestAttempt("ada", "motto", 1, SHARED_TEXT))).verdict).toBe("MATCH");
    expect((await verifySession(await ingestAttempt("ada", "motto", 77, SHARED_TEXT))).verdict).toBe("MISMATCH");
    expect(await verifySession(await ingestAttempt("ada", "motto", 1, "honesty is the best police"))).toEqual({
      verdict: "INSUFFICIENT_DATA",
      reasons: ["MISTYPED_PHRASE"],
    });
  });

  test("is ranked among the users who enrolled it, and has a stored result", async () => {
    const id = await ingestAttempt("ada", "motto", 2, SHARED_TEXT);
    const query =
      "query ($id: ID!) { authorship(sessionId: $id) { candidates { user { id } gd { mean } features { feature } } passages { from } } }";
    const { candidates } = (await fixture.admin.query(query, { id })).authorship;
    expect(candidates).toHaveLength(3);
    expect(candidates[0]).toEqual({ user: { id: "ben" }, gd: null, features: [] });
    await fixture.admin.close(id);
    expect(await waitForCurrentResult(fixture.admin, id)).toEqual({ verdict: "MISMATCH" });
  });

  test("is never compared with free text or another phrase", async () => {
    expect(await fixture.admin.getUser("ada", "hasProfile trie { path }")).toEqual({ hasProfile: false, trie: [] });
    await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 1 });
    expect((await verifySession("essay")).reasons).toContain("NOT_ENROLLED");
    await fixture.admin.enroll("essay");
    expect((await verifySession(await ingestAttempt("ada", "other", 1, SHARED_TEXT))).reasons).toContain(
      "NOT_ENROLLED",
    );
    expect(
      await captureError(
        fixture.admin.ingest({ sessionId: "essay", userId: "ada", phraseId: "motto", batch: 1, events: [] }),
      ),
    ).toBe('CONFLICT: Session "essay" was not created with that phraseId.');
  });

  test("a replay of an enrolled attempt is not a MATCH", async () => {
    const { events } = simulatePhrase(1, SHARED_TEXT);
    await fixture.admin.ingest({ sessionId: "original", userId: "ada", phraseId: "motto", events });
    await fixture.admin.enroll("original");
    const shifted = events.map((event) => ({ ...event, time: event.time + 5_000 }));
    await fixture.admin.ingest({ sessionId: "copy", userId: "ada", phraseId: "motto", events: shifted });
    expect(await verifySession("copy")).toEqual({ verdict: "INCONCLUSIVE", reasons: ["REPLAYED"] });
  });
});

describe("a secret phrase", () => {
  beforeEach(() => {
    seed = 1_000;
  });

  test("is verified by text and rhythm, with no other user enrolled", async () => {
    expect((await verifySession(await ingestAttempt("dev", "login", 4, SECRET_TEXT))).verdict).toBe("MATCH");
    const impostorVerdicts = [];
    for (const typist of [71, 72, 73, 74, 75, 76, 77])
      impostorVerdicts.push((await verifySession(await ingestAttempt("dev", "login", typist, SECRET_TEXT))).verdict);
    expect(impostorVerdicts).not.toContain("MATCH");
    expect(impostorVerdicts).toContain("MISMATCH");
    expect((await verifySession(await ingestAttempt("dev", "login", 4, "zebra quartz jukebok"))).reasons).toEqual([
      "MISTYPED_PHRASE",
    ]);
  });

  test("has none of its keys stored, however they are sent, and its batch can be retried", async () => {
    const batch = { sessionId: "redacted", userId: "dev", phraseId: "login", ...simulatePhrase(4, SECRET_TEXT) };
    await fixture.admin.ingest(batch);
    expect(await fixture.admin.ingest(batch)).toMatchObject({ duplicate: true });
    for (const overrides of [{ batch: 1 }, { batch: 1, phraseId: null }, { streamId: "second" }]) {
      expect(await captureError(fixture.admin.ingest({ ...batch, ...overrides }))).toMatch(
        /^CONFLICT: An attempt at a secret phrase is one batch/,
      );
    }
    await fixture.admin.close("redacted", SECRET_TEXT);
    const { exportUser } = await fixture.admin.query('{ exportUser(userId: "dev") }');
    const exportedJson = JSON.stringify(exportUser);
    for (const substring of ["zebra", "KeyZ", '"z"', Buffer.from(SECRET_TEXT).toString("base64")])
      expect(exportedJson).not.toContain(substring);
    expect(exportUser.sessions.at(-1).phraseSample.sample.holds).toHaveLength(SECRET_TEXT.length);
  });

  test("can't reuse a shared phrase's ID, or be typed by a user who hasn't declared it", async () => {
    expect(await captureError(declareSecret("ada", "motto"))).toMatch(
      /^CONFLICT: This phraseId is in use as a shared phrase/,
    );
    expect(await captureError(ingestAttempt("ada", "login", 1, SECRET_TEXT))).toMatch(
      /^CONFLICT: This phraseId is for secrets/,
    );
  });
});

test("a student's tokens are limited to twenty attempts in ten minutes", async () => {
  async function ingestWithNewToken(count) {
    const input = { sessionId: `limited-${count}`, userId: "eli" };
    const query = "mutation ($input: RecorderTokenInput!) { createRecorderToken(input: $input) { token } }";
    const { token } = (await fixture.admin.query(query, { input })).createRecorderToken;
    return new Client(fixture.server.url, token).ingest({
      ...input,
      phraseId: "motto",
      ...simulatePhrase(5, SHARED_TEXT),
    });
  }
  for (let count = 0; count < 20; count++) await ingestWithNewToken(count);
  expect(await captureError(ingestWithNewToken(20))).toBe(
    "TRY_LATER: A student may try a phrase 20 times in 10 minutes.",
  );
});
