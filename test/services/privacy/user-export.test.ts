import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay } from "../../support/simulated-class.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 3, characters: 200 });
  await fixture.admin.close("essay");
  await waitForCurrentResult(fixture.admin, "essay");
});

test("the export of a user contains their events, words, results and audit entries, and no other user's", async () => {
  const { exportUser } = await fixture.admin.query('{ exportUser(userId: "ada") }');
  expect(exportUser.sessions.map(({ id }) => id)).toEqual(["ada-1", "ada-2", "essay"]);
  const [first, , essay] = exportUser.sessions;
  expect(first.streams[0].batches[0]).toEqual({ number: 0, ...simulateEssay("ada", 1).content });
  expect(first.trieWords.length).toBeGreaterThan(100);
  expect(essay.result.verification.verdict).toBeDefined();
  expect(exportUser.auditLog.at(-1)).toMatchObject({ action: "EXPORTED", actorName: "admin" });
  expect(JSON.stringify({ ...exportUser, profile: null })).not.toMatch(/cleo|"ben/);
});
