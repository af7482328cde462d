import { loadDump, serveFixture } from "../support/format-fixtures.js";
import { Installation } from "../support/installation.js";

/** In the dump, `ada` last consented and `dev` last withdrew. These entries precede those decisions. */
const EARLIER_ENTRIES = [
  ["ada", "CONSENTED", "notice version 0"],
  ["ada", "ERASED", "coursework"],
  ["ada", "WITHDREW", "notice version 1"],
  ["dev", "WITHDREW", "notice version 0"],
  ["dev", "CONSENTED", "notice version 0"],
  ["dev", "WITHDREW", "notice version 0"],
  ["dev", "ERASED", null],
  ["dev", "CONSENTED", "notice version 1"],
  ["erased", "CONSENTED", "notice version 1"],
  ["erased", "ERASED", null],
];

const INSERT_ENTRIES_SQL = EARLIER_ENTRIES.map(
  ([userId, action, detail], index) => `
    INSERT INTO public."AuditEntry" (id, "institutionId", at, "actorId", "actorName", action, "userId", detail)
    VALUES (${index - 100}, 1, '2027-01-0${1 + (index >> 1)} 1${index}:00+00', 'a', 'a', '${action}', '${userId}', ${detail && `'${detail}'`});`,
).join("");

let installation;
beforeAll(async () => {
  installation = await Installation.create("empty");
});
afterAll(() => installation.remove());

test("the consent decisions in a format 1 audit log become the history, except those that were erased", async () => {
  await loadDump(installation, INSERT_ENTRIES_SQL);
  const { admin } = (await serveFixture(installation)).clients;
  const listDecisions = async (userId) =>
    (await admin.query(`{ exportUser(userId: "${userId}") }`)).exportUser.consentHistory.map(
      ({ given, noticeVersion }) => `${given ? "given" : "withdrawn"} ${noticeVersion}`,
    );
  expect(await listDecisions("ada")).toEqual(["given 0", "withdrawn 1", "given 1"]);
  expect(await listDecisions("dev")).toEqual(["withdrawn 0", "given 1", "withdrawn 1"]);
  expect(await listDecisions("erased")).toEqual([]);
});
