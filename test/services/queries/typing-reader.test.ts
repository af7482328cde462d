import { jest } from "@jest/globals";
import pg from "pg";
import { readSettings } from "../../../src/common/config.js";
import { openApp } from "../../../src/services/app.js";
import { DEFAULT_INSTITUTION_NAME, getOperatorActor } from "../../../src/services/institutions/provisioning.js";
import { RequestReader } from "../../../src/services/queries/request-reader.js";
import { useServer } from "../../support/installation.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";

const TEXTS = ["one", "two words", "and three more"];
const FULL_RANGE = { offset: 0, first: 100 };

let app, actor, sessions;
// Hooks run in the order of registration, and `app` must close before the fixture drops the database.
afterAll(() => app.close());
const fixture = useServer();

beforeAll(async () => {
  for (const text of TEXTS) {
    await fixture.admin.ingest({ sessionId: text, userId: "ada", events: simulateUniformTyping(text) });
  }
  // In this mode tasks run on the calling thread, where their statements can be counted.
  app = await openApp(readSettings({ DATABASE_URL: fixture.installation.connectionUrl }), "SHARED");
  actor = await getOperatorActor(app, DEFAULT_INSTITUTION_NAME);
  sessions = (await new RequestReader(app, actor).listSessions({ first: 10, order: "NEWEST_FIRST" })).nodes.reverse();
});
afterEach(() => jest.restoreAllMocks());

test("one statement loads the batches for all fields of all sessions", async () => {
  const querySpy = jest.spyOn(pg.Client.prototype, "query");
  const { typing } = new RequestReader(app, actor);
  const rows = await Promise.all(
    sessions.map((session) =>
      Promise.all([
        typing.countKeystrokes(session),
        typing.listWords(session, FULL_RANGE).then((words) => words.map(({ text }) => text).join(" ")),
        typing.getFeatures(session).getSeries("pr").loadStatistic("mean"),
      ]),
    ),
  );
  expect(rows).toEqual(TEXTS.map((text) => [text.length, text, 80]));
  expect(querySpy.mock.calls.filter(([sql]) => /"Batch"/.test(sql.text ?? sql))).toHaveLength(1);
});

test("only the requested projections are computed, each once", async () => {
  const runSpy = jest.spyOn(app.analysis, "run");
  const series = new RequestReader(app, actor).typing.getFeatures(sessions[0]).getSeries("pp");
  expect(await Promise.all([series.loadStatistic("count"), series.loadStatistic("max")])).toEqual([2, 200]);
  expect(runSpy.mock.calls).toEqual([
    [
      "projectTypings",
      [{ session: expect.objectContaining({ id: sessions[0].id }), name: "summarizeSeries", args: ["pp"] }],
    ],
  ]);
});

test("an invalid range rejects its own field only", async () => {
  const { typing } = new RequestReader(app, actor);
  const results = await Promise.allSettled([
    typing.listKeystrokes(sessions[0], { offset: -1, first: 1 }),
    typing.listKeystrokes(sessions[0], { offset: 1, first: 1 }),
  ]);
  expect(results).toMatchObject([{ reason: { code: "BAD_USER_INPUT" } }, { value: [{ character: "n" }] }]);
});
