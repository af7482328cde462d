import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateSharedTyping, simulateEssay, ingestEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const IMPOSTOR = 77;
const VERIFICATION_FIELDS =
  "verdict score errorRates { falseMatch falseMismatch } reasons { code } passages { from to verdict } engineVersion";

async function verifySession(id, { userId = null, fields = VERIFICATION_FIELDS, client = fixture.admin } = {}) {
  const query = `query ($id: ID!, $userId: ID) { verification(sessionId: $id, userId: $userId) { ${fields} } }`;
  return (await client.query(query, { id, userId })).verification;
}
const queryAuthorship = async (id, fields) =>
  (await fixture.admin.query(`query ($id: ID!) { authorship(sessionId: $id) { ${fields} } }`, { id })).authorship;
const getReasonCodes = ({ reasons }) => reasons.map(({ code }) => code);
const ingestEvents = (sessionId, events, overrides = {}) =>
  fixture.admin.ingest({ sessionId, userId: "ada", courseId: "history", events, ...overrides });

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "genuine", userId: "ada", day: 3 });
  await ingestEssay(fixture.admin, { sessionId: "by-cleo", userId: "ada", typist: "cleo", day: 3 });
  await ingestEssay(fixture.admin, { sessionId: "by-impostor", userId: "ada", typist: IMPOSTOR, day: 3 });
});

test("a genuine session is a MATCH in one passage, with a score and its error rates", async () => {
  const result = await verifySession("genuine");
  const { keystrokeCount } = await fixture.admin.getSession("genuine", "keystrokeCount");
  expect(result).toMatchObject({
    verdict: "MATCH",
    reasons: [],
    passages: [{ from: 0, to: keystrokeCount, verdict: "MATCH" }],
  });
  expect(result.score).toBeGreaterThan(1);
  expect(result.errorRates.falseMatch).toBeLessThan(0.01);
  expect(await queryAuthorship("genuine", `bestCandidate verification { ${VERIFICATION_FIELDS} }`)).toEqual({
    bestCandidate: "PROBABLY_AUTHOR",
    verification: result,
  });
});

test("an impostor's session is a MISMATCH, and is attributed to no classmate", async () => {
  expect(
    await queryAuthorship(
      "by-impostor",
      "bestCandidate verification { verdict } passages { attribution author { id } }",
    ),
  ).toEqual({
    bestCandidate: "PROBABLY_NOT_AUTHOR",
    verification: { verdict: "MISMATCH" },
    passages: [{ attribution: "NOBODY_ENROLLED", author: null }],
  });
});

test("likelihood ranks by default, and its candidates carry the same context-tree fields as with that method", async () => {
  const fields = "user { id } votes wordsFound gd { mean weightedMedian } features { feature gd { median } }";
  const { likelihood, tree } = await fixture.admin.query(`{
    likelihood: authorship(sessionId: "by-cleo", first: 2) { candidates { ${fields} } }
    tree: authorship(sessionId: "by-cleo", method: CONTEXT_TREE) { candidates { ${fields} } } }`);
  expect(likelihood.candidates).toHaveLength(2);
  expect(likelihood.candidates[0].user.id).toBe("cleo");
  expect(tree.candidates).toEqual(expect.arrayContaining(likelihood.candidates));
});

test("a document that a classmate helped to type is split, and is no MATCH", async () => {
  await ingestEvents("shared", simulateSharedTyping(["ada", "dev", "ada"], 10));
  const { verification, passages } = await queryAuthorship(
    "shared",
    "verification { verdict } passages { verdict author { id } }",
  );
  expect(verification.verdict).not.toBe("MATCH");
  expect(passages).toEqual([
    { verdict: "MATCH", author: { id: "ada" } },
    { verdict: "MISMATCH", author: { id: "dev" } },
    { verdict: "MATCH", author: { id: "ada" } },
  ]);
});

test("asking about another user requires the scope IDENTIFY, whether or not they exist", async () => {
  const client = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  expect((await verifySession("by-cleo", { client, userId: "ada" })).verdict).toBe("MISMATCH");
  for (const userId of ["cleo", "nobody"]) {
    expect(await captureError(verifySession("by-cleo", { client, userId }))).toBe(
      "FORBIDDEN: A `userId` other than the session's user needs the scope IDENTIFY.",
    );
  }
  expect((await verifySession("by-cleo", { userId: "cleo" })).verdict).toBe("MATCH");
  expect(await captureError(verifySession("by-cleo", { client, fields: "explanation { __typename }" }))).toMatch(
    /^FORBIDDEN/,
  );
});

describe("unusable typing gets a reason code and no MISMATCH", () => {
  const impostorEvents = simulateEssay(IMPOSTOR, 4).content.events;
  test.each([
    ["TOO_LITTLE_TYPING", [], {}],
    ["TOO_LITTLE_TYPING", impostorEvents.slice(0, 20), {}],
    ["NOT_ENROLLED", impostorEvents, { userId: "newcomer" }],
    ["COARSE_CLOCK", impostorEvents.map((event) => ({ ...event, time: 100 * Math.round(event.time / 100) })), {}],
    ["TOUCH_KEYBOARD", impostorEvents.map(({ type, time }) => ({ type, time, keyCode: 229, key: "Unidentified" })), {}],
  ])("%s, case %#", async (code, events, overrides) => {
    const id = `${code}-${events.length}-${Object.keys(overrides)}`;
    await ingestEvents(id, events, overrides);
    const result = await verifySession(id);
    expect(getReasonCodes(result)).toContain(code);
    expect(["INSUFFICIENT_DATA", "INCONCLUSIVE"]).toContain(result.verdict);
    expect(result.passages.map(({ verdict }) => verdict)).not.toContain("MISMATCH");
  });
});

test("a device that reports a touch screen is judged by its keys", async () => {
  await ingestEvents("tablet", simulateEssay(IMPOSTOR, 4).content.events, { device: { touch: true } });
  expect((await verifySession("tablet")).verdict).toBe("MISMATCH");
});

test("an enrolled session is scored as if it were not enrolled, for any claimed user", async () => {
  const queryAll = () =>
    Promise.all([
      verifySession("ben-2"),
      verifySession("ben-2", { userId: "ada" }),
      queryAuthorship("ben-2", "candidates { score }"),
    ]);
  const enrolled = await queryAll();
  await fixture.admin.unenroll("ben-2");
  expect(await queryAll()).toEqual(enrolled);
  await fixture.admin.enroll("ben-2");
});

test("an explanation gives evidence for and against, with the user's and the population's timings", async () => {
  const evidence = "{ label weight observedMs personMs populationMs }";
  const fields = `explanation(first: 3) { keys { for ${evidence} against ${evidence} } words { against { label } } } rhythm { holds { label } }`;
  const { explanation, rhythm } = await verifySession("by-impostor", { fields });
  expect(explanation.keys.against).toHaveLength(3);
  expect(explanation.keys.against.every(({ weight, personMs }) => weight < 0 && personMs > 0)).toBe(true);
  expect(simulateEssay(IMPOSTOR, 3).text.toLowerCase()).toContain(explanation.words.against[0].label);
  expect(rhythm.holds.length).toBeGreaterThan(5);
});

test("closing stores a result, which is recomputed after an enrollment change or the erasure of a classmate", async () => {
  await fixture.admin.close("by-cleo");
  const before = await waitForCurrentResult(fixture.admin, "by-cleo", VERIFICATION_FIELDS);
  expect(before).toEqual(await verifySession("by-cleo"));

  await ingestEssay(fixture.admin, { sessionId: "twin-1", userId: "twin", typist: "cleo", day: 5 });
  await fixture.admin.enroll("twin-1");
  await fixture.admin.unenroll("ada-2");
  await fixture.admin.enroll("ada-2");
  expect(await waitForCurrentResult(fixture.admin, "by-cleo", VERIFICATION_FIELDS)).not.toEqual(before);

  await fixture.admin.query('mutation { eraseUser(userId: "twin") { sessionsErased } }');
  expect(await waitForCurrentResult(fixture.admin, "by-cleo", VERIFICATION_FIELDS)).toEqual(before);
});

test("profiles of another engine version are refitted, with the same result", async () => {
  const before = await verifySession("genuine");
  await fixture.installation.runSql(`UPDATE "Profile" SET "engineVersion" = 'old', model = 'unreadable'`);
  await fixture.server.stop();
  fixture.server = await fixture.installation.serve();
  fixture.admin = fixture.server.admin;
  expect(await verifySession("genuine")).toEqual(before);
});
