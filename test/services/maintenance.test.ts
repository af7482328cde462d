import { captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { enrollClass, ingestEssay } from "../support/simulated-class.js";
import { waitUntil } from "../support/wait.js";

const fixture = useServer();
const updateInstitution = (input) =>
  fixture.admin.query("mutation ($input: InstitutionInput!) { updateInstitution(input: $input) { name } }", { input });

beforeAll(async () => {
  await enrollClass(fixture.admin);
  await ingestEssay(fixture.admin, { sessionId: "essay", userId: "ada", day: 3, characters: 200 });
  await fixture.admin.close("essay");
});

test("retention erases sessions after retentionDays, and enrolled ones after enrolledRetentionDays", async () => {
  await ingestEssay(fixture.admin, { sessionId: "old", userId: "dev", day: 5, characters: 50 });
  const setSessionAge = (id, days) =>
    fixture.installation.runSql(
      `UPDATE "Session" SET "createdAt" = now() - $2 * interval '1 day' WHERE "externalId" = $1`,
      [id, days],
    );
  await Promise.all([
    setSessionAge("old", 31),
    setSessionAge("essay", 29),
    setSessionAge("dev-1", 400),
    setSessionAge("dev-2", 31),
  ]);
  expect(await captureError(updateInstitution({ retentionDays: 0 }))).toMatch(/must be at least 1/);
  await updateInstitution({ retentionDays: 30, enrolledRetentionDays: 365 });
  await waitUntil(async () => !(await fixture.admin.getSession("dev-1", "id")));
  expect(await fixture.admin.getUser("dev", "sessions { nodes { id } } enrollment { sessionCount }")).toEqual({
    sessions: { nodes: [{ id: "dev-2" }] },
    enrollment: { sessionCount: 1 },
  });
  expect(await fixture.admin.getSession("essay", "id")).not.toBeNull();
});
