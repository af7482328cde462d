import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay } from "../../support/simulated-class.js";

const fixture = useServer();

async function listCandidates(id) {
  const query = `query ($id: ID!) { authorship(sessionId: $id, method: CONTEXT_TREE) {
    candidates { user { id } rank score votes wordsFound gd { mean median weightedMean weightedMedian } } } }`;
  return (await fixture.admin.query(query, { id })).authorship.candidates;
}

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", typist: "cleo", day: 3 });
});

test("a restarted server gives the same ranking from rebuilt trie rows, without the enrolled events", async () => {
  const before = await listCandidates("essay");
  await fixture.installation.runSql('DELETE FROM "TrieNode"');
  await fixture.installation.runJson(["rebuild"]);
  await fixture.installation.runSql(`DELETE FROM "Stream" WHERE "sessionId" IN (SELECT "sessionId" FROM "Enrollment")`);
  await fixture.server.stop();
  fixture.server = await fixture.installation.serve();
  fixture.admin = fixture.server.admin;
  expect(await listCandidates("essay")).toEqual(before);
});
