import { Client, captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { simulateUniformTyping } from "../support/simulated-class.js";

const fixture = useServer();
const LMS_ORIGIN = "https://lms.example.edu";
const VIEWER_QUERY_BODY = JSON.stringify({ query: "{ viewer { name } }" });
const batch = { sessionId: "essay", userId: "ada", events: simulateUniformTyping("hi") };

async function createRecorder(client, overrides = {}) {
  const query = "mutation ($input: RecorderTokenInput!) { createRecorderToken(input: $input) { token } }";
  const input = { sessionId: "essay", userId: "ada", courseId: "history", ...overrides };
  return new Client(fixture.server.url, (await client.query(query, { input })).createRecorderToken.token);
}
const setAllowedOrigins = (allowedOrigins) =>
  fixture.admin.query("mutation ($input: InstitutionInput!) { updateInstitution(input: $input) { allowedOrigins } }", {
    input: { allowedOrigins },
  });
const signIn = (key) =>
  fetch(`${fixture.server.url}/sign-in`, { method: "POST", headers: { authorization: `Bearer ${key}` } });
const revokeKey = ({ keyId }) =>
  fixture.admin.query("mutation ($keyId: ID!) { revokeApiKey(id: $keyId) { id } }", { keyId });

test("a recorder whose token names no course can't choose one", async () => {
  const recorder = await createRecorder(fixture.admin, { sessionId: "free", courseId: null });
  expect(await captureError(recorder.ingest({ ...batch, sessionId: "free", courseId: "history" }))).toBe(
    "FORBIDDEN: A recorder can't choose a course. Give the courseId to createRecorderToken.",
  );
  await recorder.ingest({ ...batch, sessionId: "free" });
  expect(await fixture.admin.getSession("free", "course { id }")).toEqual({ course: null });
});

test("a recorder's token sends events into its one session, and can do nothing else", async () => {
  const recorder = await createRecorder(fixture.admin);
  await recorder.ingest(batch);
  expect(await fixture.admin.getSession("essay", "course { id }")).toEqual({ course: { id: "history" } });
  for (const call of [
    () => recorder.ingest({ ...batch, sessionId: "other" }),
    () => recorder.ingest({ ...batch, userId: "ben" }),
    () => recorder.close("essay", "swapped"),
    () => createRecorder(recorder),
    () => recorder.getSession("essay", "events { key }"),
    () => recorder.query('{ verification(sessionId: "essay") { score } }'),
  ]) {
    expect(await captureError(call())).toMatch(/^FORBIDDEN/);
  }
  expect((await signIn(recorder.key)).status).toBe(403);
});

test("a token expires, is revoked with the key that created it, and inherits that key's confinement", async () => {
  expect(await captureError((await createRecorder(fixture.admin, { lifetimeSeconds: 0 })).ingest(batch))).toBe(
    "UNAUTHENTICATED: This key has expired.",
  );
  const lms = await fixture.admin.withKey({ scopes: ["INGEST"], courseId: "history" });
  expect(await captureError(createRecorder(lms, { courseId: "art" }))).toBe(
    "FORBIDDEN: This key is confined to another course.",
  );
  const recorder = await createRecorder(lms);
  await revokeKey(lms);
  expect(await captureError(recorder.ingest(batch))).toBe("UNAUTHENTICATED: This key was revoked.");
});

test("a cross-origin request is allowed only by the allowedOrigins of the caller's institution", async () => {
  const sendPreflight = async () => {
    const init = { method: "OPTIONS", headers: { origin: LMS_ORIGIN } };
    const { status, headers } = await fetch(`${fixture.server.url}/graphql`, init);
    expect([status, headers.get("vary")]).toEqual([204, "Origin"]);
    return Object.fromEntries([...headers].filter(([name]) => name.startsWith("access-control-")));
  };
  expect(await sendPreflight()).toEqual({});
  expect((await fixture.admin.post(VIEWER_QUERY_BODY, { origin: LMS_ORIGIN })).status).toBe(403);

  expect(await setAllowedOrigins(["HTTPS://LMS.example.edu:443/"])).toEqual({
    updateInstitution: { allowedOrigins: [LMS_ORIGIN] },
  });
  expect(await sendPreflight()).toEqual({
    "access-control-allow-origin": LMS_ORIGIN,
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "Authorization, Content-Type",
    "access-control-expose-headers": "Retry-After",
    "access-control-max-age": "600",
  });
  const { status, headers } = await fixture.admin.post(VIEWER_QUERY_BODY, { origin: LMS_ORIGIN });
  expect(status).toBe(200);
  expect(headers.get("access-control-allow-origin")).toBe(LMS_ORIGIN);
  expect(headers.get("access-control-expose-headers")).toBe("Retry-After");
  const other = new Client(
    fixture.server.url,
    (await fixture.installation.runJson(["create-institution", "other"])).secret,
  );
  expect((await other.post(VIEWER_QUERY_BODY, { origin: LMS_ORIGIN })).status).toBe(403);

  for (const invalidOrigin of ["*", "https://*.example.edu", `${LMS_ORIGIN}/course`, "lms.example.edu"]) {
    expect(await captureError(setAllowedOrigins([invalidOrigin]))).toBe(
      "BAD_USER_INPUT: allowedOrigins[0] must be an origin, such as https://lms.example.edu.",
    );
  }
});

test("signing in gives a cookie that scripts and other sites can't use, until signing out", async () => {
  const teacher = await fixture.admin.withKey({ name: "teacher", scopes: ["VERIFY"] });
  const setCookie = (await signIn(teacher.key)).headers.get("set-cookie");
  expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect(setCookie).not.toContain(teacher.key);
  const cookie = setCookie.split(";")[0];
  const queryViewer = (headers = {}) =>
    fixture.admin.post(VIEWER_QUERY_BODY, { authorization: "", cookie, ...headers });

  expect(await (await queryViewer()).json()).toEqual({ data: { viewer: { name: "teacher" } } });
  expect((await queryViewer({ origin: LMS_ORIGIN })).status).toBe(401);
  await fetch(`${fixture.server.url}/sign-in`, { method: "DELETE", headers: { cookie } });
  expect((await queryViewer()).status).toBe(401);
});
