import fc from "fast-check";
import { UnsecuredJWT, decodeJwt } from "jose";
import { formatCourseId, formatUserId } from "../../../src/protocols/lti/external-ids.js";
import { LTI, generateKey, formatRoleUri } from "../../support/lti-platform.js";
import { startLaunch, finishLaunch, launchTool, postForm, readPage, usePlatform } from "../../support/lti-launch.js";

const fixture = usePlatform();
const ada = { user: "ada" };
const getNowSeconds = () => Math.floor(Date.now() / 1000);
const describePage = ({ status, view, message }) => `${status} ${message ?? view}`;
const STALE_LOGIN_ERROR = "401 This launch has been used or has expired. Open it again from your course.";
const WRONG_BROWSER_ERROR = "401 This launch was not begun in this browser. Open it again from your course.";
const SIGNATURE_ERROR = "401 The launch was refused: it is not signed with any of the platform's keys.";

test("a student's launch opens the writing page, which only the platform may frame, and can be reloaded", async () => {
  const page = await launchTool(fixture.platform, ada);
  expect(describePage(page)).toBe("200 write");
  expect(page.headers.get("content-security-policy")).toMatch(
    new RegExp(`frame-ancestors ${fixture.platform.url}(;|$)`),
  );
  expect(page.headers.get("cache-control")).toBe("no-store");
  expect(await fixture.admin.getUser(fixture.platform.getUserId("ada"), "name courses { nodes { id name } }")).toEqual({
    name: "Ada Example",
    courses: { nodes: [{ id: fixture.platform.getCourseId("history"), name: "Course history" }] },
  });
  expect(describePage(await readPage(await fetch(page.url, { headers: { cookie: page.cookie } })))).toBe("200 write");
  expect(describePage(await readPage(await fetch(page.url)))).toBe(
    "401 This page has expired. Open it again from your course, or ask your teacher for a new link.",
  );
});

test.each([
  ["expired", () => ({ iat: getNowSeconds() - 400, exp: getNowSeconds() - 100 }), /^401 .* its token has expired/],
  ["issued long ago", () => ({ iat: getNowSeconds() - 3600 }), /^401 .* its token has expired/],
  ["issued in the future", () => ({ iat: getNowSeconds() + 3600 }), /^401 .* its "iat" is missing or wrong/],
  ["without an expiry", () => ({ exp: null }), /^401 .* its "exp" is missing or wrong/],
  ["from another issuer", () => ({ iss: "https://other.example" }), /^401 .* its "iss" is missing or wrong/],
  ["for another tool", () => ({ aud: "other" }), /^401 .* its "aud" is missing or wrong/],
  ["for two tools", () => ({ aud: [fixture.platform.clientId, "other"] }), /^401 .* also meant for another tool/],
  ["issued to another party", () => ({ azp: "other" }), /^401 .* also meant for another tool/],
  ["with another nonce", () => ({ nonce: "other" }), /^401 .* its nonce is not that of this login/],
  ["of another deployment", () => ({ [`${LTI}/deployment_id`]: "2" }), /^403 The deployment "2" is not registered/],
  ["of another version", () => ({ [`${LTI}/version`]: "1.1" }), /^400 .*version must be 1.3.0/],
  ["of another type", () => ({ [`${LTI}/message_type`]: "LtiStartProctoring" }), /^400 .*message_type must be Lti/],
  ["without a user", () => ({ sub: "" }), /^400 .* sub is empty/],
  ["without a course", () => ({ [`${LTI}/context`]: {} }), /^400 .*context.id is missing/],
  ["without a link", () => ({ [`${LTI}/resource_link`]: {} }), /^400 .*resource_link.id is missing/],
  ["of an observer", () => ({ [`${LTI}/roles`]: [formatRoleUri("Mentor")] }), /^403 Only the students and instructors/],
])("a launch %s is rejected", async (_name, buildClaims, expected) => {
  expect(describePage(await launchTool(fixture.platform, { ...ada, claims: buildClaims() }))).toMatch(expected);
});

test("the irregular claims and GET logins of real platforms are accepted", async () => {
  const claims = {
    aud: [fixture.platform.clientId],
    azp: fixture.platform.clientId,
    iat: getNowSeconds() + 20,
    name: "Ada\n</head>$&\u0000",
    [`${LTI}/custom`]: [],
    [`${LTI}/context`]: { id: "history", title: null },
  };
  expect(describePage(await launchTool(fixture.platform, { ...ada, claims }))).toBe("200 write");
  expect(await fixture.admin.getUser(fixture.platform.getUserId("ada"), "name")).toEqual({ name: "Ada </head>$&" });
  const getResponse = await fetch(
    `${fixture.server.url}/lti/login?${new URLSearchParams({ iss: fixture.platform.url, login_hint: "a" })}`,
  );
  expect(describePage(await readPage(getResponse))).toBe("200 login");
});

test.each([
  [["Instructor"], "review"],
  [["http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"], "review"],
  [["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], "error"],
  [[formatRoleUri("Instructor"), formatRoleUri("Learner")], "write"],
])("the roles %j open %s", async (roles, expected) => {
  const { token, view } = await launchTool(fixture.platform, { user: "sam", claims: { [`${LTI}/roles`]: roles } });
  expect(token ? "review" : view).toBe(expected);
});

test("a launch that the platform didn't sign is rejected", async () => {
  expect(describePage(await launchTool(fixture.platform, ada, await generateKey()))).toBe(SIGNATURE_ERROR);
  expect(describePage(await launchTool(fixture.platform, ada, await generateKey(fixture.platform.key.kid)))).toBe(
    SIGNATURE_ERROR,
  );

  const algorithmError = /^401 .* not a JWT signed with RS256/;
  const publicKeyAsSecret = {
    ...fixture.platform.key,
    alg: "HS256",
    privateKey: Buffer.from(fixture.platform.key.jwk.n),
  };
  expect(describePage(await launchTool(fixture.platform, ada, publicKeyAsSecret))).toMatch(algorithmError);
  for (const corruptToken of [(token) => new UnsecuredJWT(decodeJwt(token)).encode(), () => "nonsense"]) {
    const started = await startLaunch(fixture.platform, ada);
    started.fields.id_token = corruptToken(started.fields.id_token);
    expect(describePage(await finishLaunch(fixture.server.url, started))).toMatch(algorithmError);
  }
});

test("a rotated key is accepted immediately, even with the old kid, and the old key is then rejected", async () => {
  for (const kid of ["rotated", "rotated"]) {
    const oldKey = fixture.platform.key;
    fixture.platform.key = await generateKey(kid);
    expect(describePage(await launchTool(fixture.platform, ada))).toBe("200 write");
    expect(describePage(await launchTool(fixture.platform, ada, oldKey))).toBe(SIGNATURE_ERROR);
  }
});

test("a launch succeeds once, even if posted twice concurrently, and its token is invalid for another login", async () => {
  const started = await startLaunch(fixture.platform, ada);
  const pages = await Promise.all([
    finishLaunch(fixture.server.url, started),
    finishLaunch(fixture.server.url, started),
  ]);
  expect(pages.map(describePage).sort()).toEqual(["200 write", STALE_LOGIN_ERROR]);

  const other = await startLaunch(fixture.platform, ada);
  other.fields.id_token = started.fields.id_token;
  expect(describePage(await finishLaunch(fixture.server.url, other))).toMatch(/its nonce is not that of this login/);
});

test("a login state and a launch session expire", async () => {
  const [started, page] = [await startLaunch(fixture.platform, ada), await launchTool(fixture.platform, ada)];
  for (const table of ["LtiLogin", "LtiVisit"]) {
    await fixture.installation.runSql(`UPDATE "${table}" SET "expiresAt" = now() - interval '1 minute'`);
  }
  expect(describePage(await finishLaunch(fixture.server.url, started))).toBe(STALE_LOGIN_ERROR);
  expect((await fetch(page.url, { headers: { cookie: page.cookie } })).status).toBe(401);
});

test("only the browser that started a launch can finish it", async () => {
  const [started, other] = [await startLaunch(fixture.platform, ada), await startLaunch(fixture.platform, ada)];
  expect(describePage(await finishLaunch(fixture.server.url, { ...started, headers: {} }))).toBe(WRONG_BROWSER_ERROR);
  expect(describePage(await finishLaunch(fixture.server.url, { ...started, headers: other.headers }))).toBe(
    WRONG_BROWSER_ERROR,
  );
  expect(describePage(await finishLaunch(fixture.server.url, started))).toBe("200 write");
});

test("without cookies, the proof from the platform's storage is accepted only in a same-origin post", async () => {
  const { fields, proof } = await startLaunch(fixture.platform, { ...ada, storage: true });
  const postLaunch = (extraFields, origin) =>
    finishLaunch(fixture.server.url, { fields: { ...fields, ...extraFields }, headers: { origin } });
  const proofPage = await postLaunch({}, fixture.platform.url);
  expect(describePage(proofPage)).toBe("200 proof");
  expect(JSON.stringify(proofPage)).not.toContain(proof);
  expect(describePage(await postLaunch({ proof: "" }, fixture.server.url))).toBe(WRONG_BROWSER_ERROR);
  expect(describePage(await postLaunch({ proof }, "https://other.example"))).toBe(WRONG_BROWSER_ERROR);
  expect(describePage(await postLaunch({ proof }, "null"))).toBe(WRONG_BROWSER_ERROR);
  expect(describePage(await postLaunch({ proof }, fixture.server.url))).toBe("200 write");
});

test("a launch started on one server completes on another, and both publish one key, without its private part", async () => {
  const env = { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true", DATABASE_URL: fixture.installation.connectionUrl };
  const secondServer = await fixture.installation.serve(env);
  expect(describePage(await finishLaunch(secondServer.url, await startLaunch(fixture.platform, ada)))).toBe(
    "200 write",
  );
  const keySets = await Promise.all(
    [fixture.server, secondServer].map(async ({ url }) => (await fetch(`${url}/lti/jwks`)).json()),
  );
  expect(keySets[0]).toEqual(keySets[1]);
  expect(Object.keys(keySets[0].keys[0]).sort()).toEqual(["alg", "e", "kid", "kty", "n", "use"]);
  await secondServer.stop();
});

test("by default, a platform at a private address is not called", async () => {
  const strictServer = await fixture.installation.serve({ DATABASE_URL: fixture.installation.connectionUrl });
  const page = await finishLaunch(strictServer.url, await startLaunch(fixture.platform, ada));
  expect(describePage(page)).toMatch(
    /^503 The platform's key set could not be reached.*KEYWITNESS_ALLOW_PRIVATE_TARGETS/,
  );
  await strictServer.stop();
});

test.each([
  ["login", {}, "400 The login is invalid: iss is missing."],
  ["login", { iss: "https://other.example", login_hint: "a" }, "404 No platform with this issuer and client ID"],
  ["launch", {}, "400 The launch is invalid: state is missing."],
  ["launch", { state: "a", error: "login_required" }, "401 The platform did not sign you in (login_required)."],
])("a %s with %j reports its error", async (path, fields, expected) => {
  expect(describePage(await readPage(await postForm(`${fixture.server.url}/lti/${path}`, fields)))).toContain(expected);
});

test("an ID decodes to its parts, so no two users or courses share one", () => {
  const part = fc.string({ unit: fc.constantFrom("a", "|", "%", "7C", "25"), minLength: 1 });
  const splitId = (id) => id.split("|").map(decodeURIComponent);
  fc.assert(
    fc.property(part, part, part, (a, b, c) => {
      expect(splitId(formatUserId(a, b))).toEqual([a, b]);
      expect(splitId(formatCourseId(a, b, c))).toEqual([a, b, c]);
    }),
    { seed: 1 },
  );
});
