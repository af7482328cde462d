import { getFixturePath, readFixtureJson } from "../support/format-fixtures.js";
import { useServer } from "../support/installation.js";

const { query, data } = readFixtureJson("events-response.json.gz");

describe.each(["events.csv", "events.jsonl"])("the format 1 export %s", (fileName) => {
  const fixture = useServer();

  test("imports with every session, stream, event, edit and final text", async () => {
    const summary = await fixture.installation.runJson(["import", getFixturePath(fileName)]);
    expect(summary).toMatchObject({ sessions: data.sessions.nodes.length });
    expect(await fixture.admin.query(query)).toEqual(data);
  });
});
