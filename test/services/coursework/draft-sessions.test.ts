import { buildClientSchema, getIntrospectionQuery } from "graphql";
import { Client, captureError } from "../../support/client.js";
import { launchAsInstructor, openWritingPage, usePlatform } from "../../support/lti-launch.js";
import { OperationGenerator } from "../../support/schema-operations.js";
import { simulateContinuation } from "../../support/submissions.js";

const fixture = usePlatform();
const UNRECORDED_TEXT = "Written before consent: xylophone. ";

/** The student writes without consent, then agrees, and the recorder sends the whole draft as its initial text. */
async function writeDraft(user) {
  const page = await openWritingPage(fixture.platform, { user });
  const { recording } = await page.call("consent", { given: true, noticeVersion: null });
  const { text, content } = simulateContinuation(UNRECORDED_TEXT, "ada", 1, 120);
  await new Client(fixture.server.url, (await page.call("recorder-token")).token).ingest({ ...recording, ...content });
  return { page, text, sessionId: recording.sessionId };
}

async function readEveryField(client, sessionId) {
  const schema = buildClientSchema(await client.query(getIntrospectionQuery()));
  const generator = new OperationGenerator(schema, {
    variants: {},
    constants: { streamId: null, userId: null, courseId: null, ids: null },
  });
  const rootField = generator.listRootFields("query").find(({ field }) => field.name === "session");
  const { query, variables } = generator.buildOperation(rootField, [{ path: ["id"], value: sessionId }]);
  return (await client.query(query, variables)).session;
}

test("no field of a draft's session has its text or keys until it is handed in", async () => {
  const { page, text, sessionId } = await writeDraft("ada");
  const session = await readEveryField(fixture.admin, sessionId);
  expect(JSON.stringify(session)).not.toContain("xylophone");
  expect(session).toMatchObject({
    draft: true,
    events: [],
    edits: [],
    keystrokes: [],
    words: [],
    composition: { text: "", spans: [], steps: [] },
    features: { pp: { values: [] } },
  });
  expect(session.keystrokeCount).toBeGreaterThan(100);

  const teacher = await launchAsInstructor(fixture.platform);
  const fields = "draft composition { text }";
  expect(await teacher.getSession(sessionId, fields)).toEqual({ draft: true, composition: { text: "" } });
  await page.submitText(text);
  expect(await teacher.getSession(sessionId, fields)).toEqual({ draft: false, composition: { text } });
});

test("staff can't close or enroll a draft, nor read it by erasing its coursework", async () => {
  const { admin, platform } = fixture;
  const { sessionId } = await writeDraft("ben");
  for (const call of [
    () => admin.enroll(sessionId),
    () => admin.close(sessionId),
    () => admin.revise(sessionId, "Other text."),
  ]) {
    expect(await captureError(call())).toMatch(/^CONFLICT: Session ".+" is a draft\./);
  }
  await admin.query("mutation ($id: ID) { eraseCoursework(userId: $id) }", { id: platform.getUserId("ben") });
  expect(await admin.getSession(sessionId, "closedAt composition { text }")).toEqual({
    closedAt: null,
    composition: { text: "" },
  });
});
