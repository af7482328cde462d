import { RESULT_VERSION } from "../../src/engine/decision/parameters.js";
import {
  loadDump,
  manifest,
  postponeRecomputation,
  readFixtureJson,
  restoreBackup,
  serveFixture,
} from "../support/format-fixtures.js";
import { Installation } from "../support/installation.js";
import { waitForCurrentResult, waitUntilSettled } from "../support/wait.js";

const responses = readFixtureJson("responses.json.gz");
const probes = readFixtureJson("probes.json.gz");

/** Only the engine computes these fields, so a new version of it may change them. */
const SCORE_FIELDS = ["score", "errorRates", "engineVersion"];

/** The fields of a response that depend on the engine's version, by the start of the response's name. */
const RECOMPUTED_FIELDS = {
  "stored results": ["current"],
  "verification of session": [...SCORE_FIELDS, "passages"],
  authorship: ["score"],
  composition: ["shares"],
  explanation: ["label", "weight", "observedMs", "personMs", "populationMs", "occurrences"],
};

function omitFields(value, fields) {
  return JSON.parse(JSON.stringify(value, (key, child) => (fields.includes(key) ? undefined : child)));
}

async function countRowsByTable(installation) {
  const columns = Object.keys(manifest.rowCounts).map(
    (table) => `(SELECT count(*)::int FROM "${table}") AS "${table}"`,
  );
  const [rowCounts] = await installation.runSql(`SELECT ${columns.join(", ")}`);
  return rowCounts;
}

/** A server on its own copy of the data, for the enclosing `describe`. */
function useLoadedServer(loadFixture, prepareDatabase = async () => {}) {
  const fixture = {};
  beforeAll(async () => {
    fixture.installation = await Installation.create("empty");
    await loadFixture(fixture.installation);
    await prepareDatabase(fixture.installation);
    Object.assign(fixture, await serveFixture(fixture.installation));
    // Counted before any test runs, because queries add audit entries.
    fixture.initialRowCounts = await countRowsByTable(fixture.installation);
  });
  afterAll(() => fixture.installation.remove());
  return fixture;
}

describe.each([
  ["SQL dump", loadDump],
  ["backup", restoreBackup],
])("a format 1 %s", (_name, loadFixture) => {
  const fixture = useLoadedServer(loadFixture, postponeRecomputation);

  test("has every row", () => {
    expect(fixture.initialRowCounts).toEqual(manifest.rowCounts);
  });

  test.each(responses)("returns the recorded response for $name", async ({ name, keyName, query, data }) => {
    const [, fields = []] = Object.entries(RECOMPUTED_FIELDS).find(([prefix]) => name.startsWith(prefix)) ?? [];
    expect(omitFields(await fixture.clients[keyName].query(query), fields)).toEqual(omitFields(data, fields));
  });

  test("lists each result and review under its finding", async () => {
    const { admin } = fixture.clients;
    const query = `query ($findings: [FindingKind!]) { sessions(filter: { findings: $findings }) {
        nodes { id result { verification { finding { kind } } } } } }`;
    const getKind = ({ result }) => result?.verification.finding.kind;
    const { nodes } = (await admin.query(query)).sessions;
    for (const kind of new Set(nodes.map(getKind).filter(Boolean))) {
      const expected = nodes.filter((session) => getKind(session) === kind);
      expect((await admin.query(query, { findings: [kind] })).sessions.nodes).toEqual(expected);
    }
    expect(nodes.map(getKind)).toEqual(expect.arrayContaining(["MATCH", "NOT_TYPED", "DECLINED", "NOT_ENROLLED"]));
    expect(
      await admin.getSession("mismatch", "reviews { number version finding { kind } } versions { number }"),
    ).toEqual({
      reviews: [{ number: 1, version: 1, finding: { kind: "MISMATCH" } }],
      versions: [{ number: 1 }],
    });
  });

  test("rejects the revoked key", async () => {
    await expect(fixture.clients.revoked.query("{ viewer { id } }")).rejects.toMatchObject({
      code: "UNAUTHENTICATED",
    });
  });

  test("publishes the stored LTI signing key", async () => {
    const response = await fetch(`${fixture.url}/lti/jwks`);
    expect(await response.json()).toEqual(manifest.lti.jwks);
  });

  test("returns the draft to a stored LTI launch session", async () => {
    const response = await fetch(`${fixture.url}/lti/api/work`, {
      method: "POST",
      headers: { authorization: `Bearer ${manifest.lti.draftSecret}`, "content-type": "application/json" },
      body: "{}",
    });
    expect(await response.json()).toMatchObject({ text: manifest.lti.draftText, submittedAt: null });
  });
});

describe("a format 1 database with new typing", () => {
  const fixture = useLoadedServer(loadDump);

  test.each(probes.verifications)("verifies $name with the recorded verdict", async ({ input, verification }) => {
    const { admin } = fixture.clients;
    await admin.ingest(input);
    const query = "query ($id: ID!) { verification(sessionId: $id) { verdict reasons { code } } }";
    expect(await admin.query(query, { id: input.sessionId })).toEqual(omitFields({ verification }, SCORE_FIELDS));
  });

  test("continues the open session from its stored trust state", async () => {
    const { admin, recorder } = fixture.clients;
    const { input, trust } = probes.nextBatch;
    expect(await recorder.ingest(input)).toEqual({ duplicate: false, late: false });
    const fields = "trust { level alarm alarmCount keystrokeCount weighedCount }";
    expect(await admin.getSession(input.sessionId, fields)).toEqual({ trust });
  });

  test("accepts an answer to the stored challenge", async () => {
    const { admin } = fixture.clients;
    const { input, outcome } = probes.challengeAnswer;
    await admin.ingest(input);
    const { answerChallenge } = await admin.query(
      `mutation ($challengeId: ID!, $sessionId: ID!) {
          answerChallenge(challengeId: $challengeId, sessionId: $sessionId) { outcome }
        }`,
      { challengeId: manifest.challengeId, sessionId: input.sessionId },
    );
    expect(answerChallenge).toEqual({ outcome });
  });
});

// A separate copy, because a new profile joins the cohort and changes the other users' scores.
describe("a format 1 backup with a new user", () => {
  const fixture = useLoadedServer(restoreBackup);

  test("enrolls the user and stores the session's result", async () => {
    const { admin } = fixture.clients;
    const { events } = probes.verifications.find(({ name }) => name === "impostor free text").input;
    await admin.ingest({ sessionId: "new-session", userId: "new-user", courseId: "new-course", events });
    await admin.enroll("new-session");
    expect(await admin.getUser("new-user", "hasProfile")).toEqual({ hasProfile: true });
    expect(await waitForCurrentResult(admin, "new-session")).toEqual({ verdict: "INSUFFICIENT_DATA" });
  });

  test("recomputes every result by itself, and a declined one stays declined", async () => {
    const { admin } = fixture.clients;
    const query = `{ sessions(filter: { closed: true }) {
        nodes { id textDeletedAt result { verification { engineVersion finding { kind } } } } } }`;
    await waitUntilSettled(admin);
    const sessions = (await admin.query(query)).sessions.nodes.filter(({ textDeletedAt }) => !textDeletedAt);
    expect(new Set(sessions.map(({ result }) => result.verification.engineVersion))).toEqual(new Set([RESULT_VERSION]));
    expect(sessions.find(({ id }) => id === "declined").result.verification.finding).toEqual({ kind: "DECLINED" });
  }, 300_000);
});
