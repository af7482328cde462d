import { Client, captureError } from "../../support/client.js";
import { AGS, LTI, NRPS, MockPlatform, TOOL_CONFIGURATION } from "../../support/lti-platform.js";
import { waitUntil } from "../../support/wait.js";
import {
  launchAsInstructor,
  launchTool,
  postForm,
  readPage,
  usePlatform,
  openWritingPage,
} from "../../support/lti-launch.js";

const fixture = usePlatform();
let newPlatform;
beforeEach(async () => (newPlatform = await MockPlatform.start(fixture.server.url)));
afterEach(() => newPlatform.stop());

const createLink = async (admin = fixture.admin) =>
  (await admin.query("mutation { createLtiRegistrationLink { url } }")).createLtiRegistrationLink.url;
const followLink = async (link) => readPage(await fetch(newPlatform.getRegistrationUrl(link)));

test("a platform registers itself through a link, once, and then launches and receives scores", async () => {
  // Brightspace requires an audience other than its token endpoint in access token requests.
  newPlatform.configuration = { authorization_server: "https://api.lms.example/auth/token" };
  const link = await createLink();
  const pages = await Promise.all([followLink(link), followLink(link)]);
  expect(pages.map(({ view, message }) => message ?? view).sort()).toEqual([
    "This registration link is unknown, used or expired. Ask for a new one.",
    "registered",
  ]);
  expect(newPlatform.registrations).toMatchObject([
    {
      initiate_login_uri: `${fixture.server.url}/lti/login`,
      redirect_uris: [`${fixture.server.url}/lti/launch`],
      jwks_uri: `${fixture.server.url}/lti/jwks`,
      scope: `${AGS}/scope/score ${NRPS}/scope/contextmembership.readonly`,
      [TOOL_CONFIGURATION]: { messages: [{ type: "LtiDeepLinkingRequest" }] },
    },
  ]);
  await (await openWritingPage(newPlatform, { user: "ada" })).submitText("Done.");
  await waitUntil(() => newPlatform.scores.length === 1);
});

test("an expired or unknown link registers nothing", async () => {
  const link = await createLink();
  await fixture.installation.runSql(`UPDATE "LtiInvitation" SET "expiresAt" = now() - interval '1 minute'`);
  expect([(await followLink(link)).status, (await followLink("/lti/register/guess")).status]).toEqual([401, 401]);
  expect(newPlatform.registrations).toEqual([]);
});

test("a site can't register as another issuer, and a failure doesn't consume the link", async () => {
  const link = await createLink();
  expect((await readPage(await fetch(fixture.server.url + link))).message).toMatch(/openid_configuration is missing/);
  newPlatform.configuration = { issuer: "https://lms.example" };
  expect((await followLink(link)).message).toMatch(
    /^The host of openid_configuration \(localhost:\d+\) must be that of its issuer \(lms.example\) or a subdomain.$/,
  );
  newPlatform.configuration = {};
  expect((await followLink(link)).view).toBe("registered");
});

test("manual registration requires ADMIN, https URLs and a new client ID", async () => {
  const staff = await fixture.admin.withKey({ scopes: ["REVIEW", "READ_TEXT"] });
  expect(await captureError(newPlatform.register(staff))).toMatch(/^FORBIDDEN/);
  expect(await captureError(createLink(staff))).toMatch(/^FORBIDDEN/);
  expect(await captureError(newPlatform.register(fixture.admin, { jwksUrl: "http://lms.example/keys" }))).toBe(
    "BAD_USER_INPUT: The platform is invalid: jwksUrl must be an https URL.",
  );
  expect(await captureError(newPlatform.register(fixture.admin, { frameOrigins: ["https://*"] }))).toMatch(
    /frameOrigins.0 must be/,
  );
  expect(await captureError(fixture.platform.register(fixture.admin))).toBe(
    `CONFLICT: A platform with issuer "${fixture.platform.url}" and clientId "${fixture.platform.clientId}" is already registered.`,
  );
});

test("an administrator adds a deployment, which has separate courses, and a frame origin", async () => {
  await newPlatform.register(fixture.admin);
  await newPlatform.update(fixture.admin, {
    deploymentIds: ["1:main", "2"],
    frameOrigins: ["https://school.example/courses"],
  });
  const page = await openWritingPage(newPlatform, { user: "ada", claims: { [`${LTI}/deployment_id`]: "2" } });
  const { userId } = (await page.call("work")).recording;
  const { user } = await fixture.admin.query(
    "query ($userId: ID!) { user(id: $userId) { courses { nodes { id } } } }",
    {
      userId,
    },
  );
  expect(user.courses.nodes).toEqual([{ id: `${newPlatform.url}|2|history` }]);
  expect(page.headers.get("content-security-policy")).toContain(
    `frame-ancestors ${newPlatform.url} https://school.example`,
  );
});

test("a login must identify one of an issuer's two registrations", async () => {
  await newPlatform.register(fixture.admin);
  await newPlatform.register(fixture.admin, { clientId: "second", deploymentIds: ["2"] });
  const postLogin = async (extraFields) =>
    readPage(
      await postForm(`${fixture.server.url}/lti/login`, { iss: newPlatform.url, login_hint: "a", ...extraFields }),
    );
  expect((await postLogin({})).message).toBe(
    "This issuer has several registrations, so the login must include client_id.",
  );
  expect((await postLogin({ lti_deployment_id: "2" })).authUrl).toContain("client_id=second");
});

test("disabling a platform signs its users out, and keeps their work", async () => {
  await newPlatform.register(fixture.admin);
  const [student, teacher] = [
    await openWritingPage(newPlatform, { user: "ada" }),
    await launchAsInstructor(newPlatform),
  ];
  await student.submitText("Kept.");
  await newPlatform.update(fixture.admin, { enabled: false });
  expect(await captureError(student.call("work"))).toMatch(/^UNAUTHENTICATED/);
  expect(await captureError(teacher.query("{ courses { totalCount } }"))).toMatch(/^UNAUTHENTICATED/);
  expect(
    (await postForm(`${fixture.server.url}/lti/login`, newPlatform.buildLoginFields({ user: "ada" }))).status,
  ).toBe(404);
  await newPlatform.update(fixture.admin, { enabled: true });
  expect((await (await openWritingPage(newPlatform, { user: "ada" })).call("work")).text).toBe("Kept.");
});

test("a platform and its users belong to the institution that invited it", async () => {
  const { secret } = await fixture.installation.runJson(["create-institution", "other"]);
  const otherAdmin = new Client(fixture.server.url, secret);
  await followLink(await createLink(otherAdmin));
  await launchTool(newPlatform, { user: "ada" });
  expect(await otherAdmin.query("{ ltiPlatforms { clientId } users { totalCount } }")).toEqual({
    ltiPlatforms: [{ clientId: newPlatform.clientId }],
    users: { totalCount: 1 },
  });
  expect(await fixture.admin.getUser(newPlatform.getUserId("ada"), "id")).toBeNull();
  expect(await captureError(newPlatform.update(fixture.admin, { enabled: false }))).toMatch(/^NOT_FOUND/);
});
