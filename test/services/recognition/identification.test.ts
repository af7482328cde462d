import { INPUT_PATHS } from "../../../src/engine/simulation/input-paths.js";
import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import {
  enrollClass,
  simulateEssay,
  simulateUniformTyping,
  STUDENTS,
  ingestEssay,
} from "../../support/simulated-class.js";

const fixture = useServer();
const CANDIDATE_FIELDS = "user { id } rank score votes wordsFound gd { mean median weightedMean weightedMedian }";

async function listCandidates(id, fields = CANDIDATE_FIELDS, contextTree = null) {
  const query = `query ($id: ID!, $contextTree: ContextTreeInput) {
    authorship(sessionId: $id, method: CONTEXT_TREE, contextTree: $contextTree) { candidates { ${fields} } } }`;
  return (await fixture.admin.query(query, { id, contextTree })).authorship.candidates;
}
const listCandidateIds = async (id) => (await listCandidates(id)).map(({ user }) => user.id);

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", typist: "cleo", day: 3 });
});

test("the typist of an open session ranks first, whichever user claims it", async () => {
  const ranked = await listCandidates("essay");
  expect(ranked[0]).toMatchObject({ user: { id: "cleo" }, votes: 4 });
  expect(ranked.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5]);
  expect(ranked.map(({ score }) => score)).toEqual(ranked.map(({ score }) => score).sort((a, b) => b - a));
});

test("the context trees' lack of the author is no evidence against anybody", async () => {
  const readBestCandidate = async (method) =>
    (await fixture.admin.query(`{ authorship(sessionId: "essay", ${method}) { bestCandidate } }`)).authorship
      .bestCandidate;
  expect(await readBestCandidate("method: CONTEXT_TREE")).toBe("PROBABLY_AUTHOR");
  expect(await readBestCandidate("method: CONTEXT_TREE, contextTree: { minWordLength: 30 }")).toBe("UNSURE");
});

test("deleted filler and defective typing steer neither the ranking, nor the attribution, nor the explanation", async () => {
  const session = { sessionId: "padded", userId: "ada", courseId: "history" };
  const filler = simulateEssay("ada", 30, 3_000);
  const deletion = { inputType: "deleteContentBackward", position: 0, removed: filler.text.length, text: "" };
  const edits = [...filler.content.edits, { ...deletion, time: filler.content.events.at(-1).time + 1_000 }];
  await fixture.admin.ingest({ ...session, streamId: "filler", ...filler.content, edits });
  const essay = simulateEssay("cleo", 3);
  await fixture.admin.ingest({ ...session, streamId: "essay", ...essay.content });
  const { events } = INPUT_PATHS.shortHolds.transform(simulateEssay("ben", 31).content);
  await fixture.admin.ingest({ ...session, streamId: "phone", events });
  await fixture.admin.close("padded", essay.text);

  const query = `query ($id: ID!) { authorship(sessionId: $id) {
    bestCandidate candidates { user { id } } passages { author { id } }
    verification { rhythm { holds { label } } } } }`;
  const { authorship } = await fixture.admin.query(query, { id: "padded" });
  expect(authorship).toMatchObject({ bestCandidate: "PROBABLY_AUTHOR", passages: [{ author: { id: "cleo" } }] });
  expect(authorship).toEqual((await fixture.admin.query(query, { id: "essay" })).authorship);
});

test("the gd values are the means of the word table", async () => {
  const [{ gd, features, wordTable }] = await listCandidates(
    "essay",
    "gd { mean } features { feature gd { mean } } wordTable { depth PR md }",
  );
  const computeMean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(computeMean(wordTable.map(({ md }) => md))).toBeCloseTo(gd.mean, 9);
  expect(features.map(({ feature }) => feature)).toEqual(["PR", "RP", "PP", "RR"]);
  expect(computeMean(wordTable.map(({ PR, depth }) => PR / depth))).toBeCloseTo(features[0].gd.mean, 9);
});

test.each([
  { trees: "INVERTED" },
  { recursion: "R0" },
  { minWordLength: 3, maxWordLength: 7 },
  { distance: "MANHATTAN" },
  { units: "TRIGRAPHS" },
])("the setting %j changes the gd values of that query only", async (contextTree) => {
  const defaultCandidates = await listCandidates("essay");
  expect((await listCandidates("essay", CANDIDATE_FIELDS, contextTree))[0].gd).not.toEqual(defaultCandidates[0].gd);
  expect(await listCandidates("essay", CANDIDATE_FIELDS, {})).toEqual(defaultCandidates);
});

test("invalid settings and unknown sessions are rejected", async () => {
  expect(await captureError(listCandidates("essay", "rank", { minWordLength: 5, maxWordLength: 3 }))).toBe(
    "BAD_USER_INPUT: `contextTree.maxWordLength` (3) must be at least `contextTree.minWordLength` (5).",
  );
  expect(await captureError(listCandidates("nothing"))).toBe('NOT_FOUND: There is no session "nothing".');
});

test("an enrolled session is scored as if it were not enrolled", async () => {
  const enrolled = await listCandidates("ben-2");
  await fixture.admin.unenroll("ben-2");
  expect(await listCandidates("ben-2")).toEqual(enrolled);
  expect(await listCandidateIds("ben-1")).not.toContain("ben");
  await fixture.admin.enroll("ben-2");
  expect((await listCandidateIds("ben-1"))[0]).toBe("ben");
});

test("candidates are the course's members, by session or roster, or everyone if there is no course", async () => {
  await ingestEssay(fixture.admin, { sessionId: "sketch", userId: "dev", courseId: "art", day: 3 });
  await ingestEssay(fixture.admin, { sessionId: "no-course", userId: "dev", courseId: null, day: 4 });
  expect(await listCandidateIds("sketch")).toEqual(["dev"]);
  const syncRoster = (members) =>
    fixture.admin.query("mutation ($input: RosterInput!) { syncRoster(input: $input) { id } }", {
      input: { courseId: "art", members },
    });
  await syncRoster([{ userId: "eli" }, { userId: "newcomer" }]);
  expect(await listCandidateIds("sketch")).toEqual(["dev", "eli"]);
  await syncRoster([]);
  expect(await listCandidateIds("sketch")).toEqual(["dev"]);
  expect((await listCandidateIds("no-course")).sort()).toEqual(STUDENTS);
});

test("a session with few words has enoughWords false, and one without words has no candidates", async () => {
  await fixture.admin.ingest({ sessionId: "few", userId: "ada", events: simulateUniformTyping("the end") });
  await fixture.admin.ingest({ sessionId: "none", userId: "ada", events: simulateUniformTyping("1 2 3") });
  expect((await listCandidates("few", "enoughWords"))[0]).toEqual({ enoughWords: false });
  expect(await listCandidates("none")).toEqual([]);
});

test("erasing a user restores the ranking from before their enrollment", async () => {
  const before = await listCandidates("essay");
  const countRows = () =>
    fixture.installation.runSql(
      'SELECT (SELECT count(*) FROM "Batch") AS batches, (SELECT count(*) FROM "TrieNode") AS nodes',
    );
  const rowCountsBefore = await countRows();
  await ingestEssay(fixture.admin, { sessionId: "twin-1", userId: "twin", typist: "cleo", day: 3 });
  await fixture.admin.enroll("twin-1");
  const restrictedClient = await fixture.admin.withKey({ scopes: ["INGEST"], userId: "twin" });
  expect((await listCandidateIds("essay"))[0]).toBe("twin");

  expect(await fixture.admin.query('mutation { eraseUser(userId: "twin") { sessionsErased } }')).toEqual({
    eraseUser: { sessionsErased: 1 },
  });
  expect(await listCandidates("essay")).toEqual(before);
  expect(await countRows()).toEqual(rowCountsBefore);
  expect(await fixture.admin.getUser("twin", "id")).toBeNull();
  expect(await captureError(restrictedClient.query("{ viewer { id } }"))).toBe("UNAUTHENTICATED: This key is unknown.");
});
