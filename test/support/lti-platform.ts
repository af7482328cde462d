// A mock learning platform on loopback. It enforces the checks known from real platforms, and signs any claims that a
// test supplies. Its host is `localhost` and the server's is 127.0.0.1, which a browser treats as different sites.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import escapeHtml from "escape-html";
import express from "express";
import { createRemoteJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from "jose";

export const LTI = "https://purl.imsglobal.org/spec/lti/claim";
export const DL = "https://purl.imsglobal.org/spec/lti-dl/claim";
export const AGS = "https://purl.imsglobal.org/spec/lti-ags";
export const NRPS = "https://purl.imsglobal.org/spec/lti-nrps";
export const TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration";
export const formatRoleUri = (name) => `http://purl.imsglobal.org/vocab/lis/v2/membership#${name}`;

const SCORE_SCOPE = `${AGS}/scope/score`;
const ROSTER_SCOPE = `${NRPS}/scope/contextmembership.readonly`;
const MEMBERS_PER_PAGE = 2;

export async function generateKey(kid = randomUUID()) {
  const { privateKey, publicKey } = await generateKeyPair("RS256");
  // Brightspace's keys have no `alg`.
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

function renderAutoPostForm(action, fields, target = "_self") {
  const inputs = Object.entries(fields).map(
    ([name, value]) => `<input type="hidden" name="${name}" value="${escapeHtml(value)}">`,
  );
  return `<form method="post" action="${action}" target="${target}">${inputs.join("")}</form>
    <script>onload = () => document.forms[0].submit()</script>`;
}

const STORAGE_FRAME = `<script>
  const storedValues = new Map();
  onmessage = ({ data: { subject, message_id, key, value }, origin, source }) => {
    const reply = (fields) => source.postMessage({ subject: subject + ".response", message_id, key, ...fields }, origin);
    if (subject === "lti.put_data") storedValues.set(origin + key, value);
    reply(subject.startsWith("lti.") ? { value: storedValues.get(origin + key) } : { error: { code: "unsupported_subject" } });
  };
</script>`;

export class MockPlatform {
  clientId = randomUUID();
  deploymentId = "1:main";
  /** The messages received from the tool. */
  scores = [];
  deepLinks = [];
  registrations = [];
  /** Rosters, by course. */
  members = {};
  /** Overrides that a test may set. */
  gradebookStatus = 204;
  nextRosterPageUrl = null;
  configuration = {};
  accessTokens = new Map();

  static async start(toolUrl) {
    const platform = new MockPlatform();
    platform.toolUrl = toolUrl;
    platform.toolKeys = createRemoteJWKSet(new URL(`${toolUrl}/lti/jwks`));
    platform.key = await generateKey();
    const routes = express().use(express.urlencoded(), express.json({ type: ["json", "+json"] }));
    platform.server = routes
      .use(platform.createPageRouter(), platform.createServiceRouter(), platform.createRegistrationRouter())
      .listen(0, "127.0.0.1");
    await once(platform.server, "listening");
    platform.url = `http://localhost:${platform.server.address().port}`;
    return platform;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  get registration() {
    const { url, clientId, deploymentId } = this;
    const endpoints = { authUrl: `${url}/auth`, tokenUrl: `${url}/token`, jwksUrl: `${url}/jwks` };
    return { name: "Test LMS", issuer: url, clientId, deploymentIds: [deploymentId], ...endpoints };
  }

  register(admin, changes = {}) {
    const query = "mutation ($input: LtiPlatformInput!) { registerLtiPlatform(input: $input) { name } }";
    return admin.query(query, { input: { ...this.registration, ...changes } });
  }

  update(admin, input) {
    const query = `mutation ($issuer: String!, $clientId: String!, $input: LtiPlatformChanges!) {
      updateLtiPlatform(issuer: $issuer, clientId: $clientId, input: $input) { name } }`;
    return admin.query(query, { issuer: this.url, clientId: this.clientId, input });
  }

  getUserId(user) {
    return `${this.url}|${user}`;
  }

  getCourseId(course) {
    return `${this.url}|${this.deploymentId}|${course}`;
  }

  /** The URL of a course page that frames a launch. */
  getCoursePageUrl(launch) {
    return `${this.url}/course?${new URLSearchParams({ launch: JSON.stringify(launch) })}`;
  }

  buildLoginFields(launch) {
    return {
      iss: this.url,
      client_id: this.clientId,
      login_hint: launch.user,
      lti_message_hint: JSON.stringify(launch),
      target_link_uri: `${this.toolUrl}/lti/launch`,
      ...(launch.storage && { lti_storage_target: "storage" }),
    };
  }

  buildClaims({ user, as = "Learner", course = "history", link = "essay", custom, deepLink }) {
    const lineitem = `${this.url}/${course}/items/${link}?type_id=7`;
    const settings = { deep_link_return_url: `${this.url}/return`, accept_types: ["ltiResourceLink"], data: "opaque" };
    return {
      sub: user,
      name: `${user[0].toUpperCase()}${user.slice(1)} Example`,
      [`${LTI}/version`]: "1.3.0",
      [`${LTI}/message_type`]: deepLink ? "LtiDeepLinkingRequest" : "LtiResourceLinkRequest",
      [`${LTI}/deployment_id`]: this.deploymentId,
      [`${LTI}/roles`]: [formatRoleUri(as)],
      [`${LTI}/context`]: { id: course, title: `Course ${course}` },
      [`${LTI}/custom`]: custom,
      [`${NRPS}/claim/namesroleservice`]: { context_memberships_url: `${this.url}/${course}/members` },
      [`${AGS}/claim/endpoint`]: { scope: [SCORE_SCOPE], lineitem: deepLink ? undefined : lineitem },
      ...(deepLink
        ? { [`${DL}/deep_linking_settings`]: settings }
        : { [`${LTI}/resource_link`]: { id: link, title: `Link ${link}`, description: null } }),
    };
  }

  /** Checks an authentication request and returns its ID token. The launch's `claims` override the defaults. */
  async signIdToken(query, key = this.key) {
    const launch = JSON.parse(query.lti_message_hint);
    const fixedParameters = { scope: "openid", response_type: "id_token", response_mode: "form_post", prompt: "none" };
    const loginParameters = {
      client_id: this.clientId,
      redirect_uri: `${this.toolUrl}/lti/launch`,
      login_hint: launch.user,
    };
    expect(query).toMatchObject({ ...fixedParameters, ...loginParameters });
    const nowSeconds = Math.floor(Date.now() / 1000);
    const jwtClaims = { iss: this.url, aud: this.clientId, iat: nowSeconds, exp: nowSeconds + 300, nonce: query.nonce };
    return new SignJWT({ ...jwtClaims, ...this.buildClaims(launch), ...launch.claims })
      .setProtectedHeader({ alg: key.alg ?? "RS256", kid: key.kid })
      .sign(key.privateKey);
  }

  async verifyDeepLink(jwt) {
    const options = { issuer: this.clientId, audience: this.url, requiredClaims: ["exp", "iat", "nonce"] };
    return (await jwtVerify(jwt, this.toolKeys, options)).payload;
  }

  createPageRouter() {
    return express
      .Router()
      .get("/course", ({ query }, response) => {
        const launch = renderAutoPostForm(
          `${this.toolUrl}/lti/login`,
          this.buildLoginFields(JSON.parse(query.launch)),
          "tool",
        );
        response.send(`<!doctype html><title>Course</title><iframe name="storage" src="/storage" hidden></iframe>
          <iframe name="tool" style="width: 100%; height: 96vh; border: 0"></iframe>${launch}`);
      })
      .get("/storage", (_request, response) => response.send(STORAGE_FRAME))
      .get("/auth", async ({ query }, response) => {
        response.send(
          renderAutoPostForm(query.redirect_uri, { state: query.state, id_token: await this.signIdToken(query) }),
        );
      })
      .post("/return", async ({ body }, response) => {
        this.deepLinks.push(await this.verifyDeepLink(body.JWT));
        response.send("The link was added.");
      });
  }

  createServiceRouter() {
    const requireScope = (scope) => (request, response, next) =>
      this.accessTokens.get(request.headers.authorization) === scope ? next() : response.sendStatus(401);
    return express
      .Router()
      .get("/jwks", (_request, response) => response.json({ keys: [this.key.jwk] }))
      .post("/token", async ({ body }, response) => {
        const audience = this.configuration.authorization_server ?? `${this.url}/token`;
        const options = { issuer: this.clientId, subject: this.clientId, audience, requiredClaims: ["jti", "exp"] };
        await jwtVerify(body.client_assertion, this.toolKeys, options);
        const token = randomUUID();
        this.accessTokens.set(`Bearer ${token}`, body.scope);
        response.json({ access_token: token, token_type: "Bearer", expires_in: 3600 });
      })
      .get("/:course/members", requireScope(ROSTER_SCOPE), ({ params, query, path }, response) => {
        const members = this.members[params.course] ?? [];
        const [from, to] = [Number(query.from ?? 0), Number(query.from ?? 0) + MEMBERS_PER_PAGE];
        const next = to < members.length && { next: this.nextRosterPageUrl ?? `${this.url}${path}?from=${to}` };
        response.links({ first: `${this.url}${path}`, ...next }).json({ members: members.slice(from, to) });
      })
      .post("/:course/items/:link/scores", requireScope(SCORE_SCOPE), (request, response) => {
        const { params, query, body } = request;
        if (query.type_id !== "7" || !request.is("application/vnd.ims.lis.v1.score+json"))
          return response.sendStatus(400);
        // Moodle rejects a score unless its timestamp is in a later second than the previous one.
        const getSecond = ({ timestamp }) => Math.floor(Date.parse(timestamp) / 1000);
        const lastScore = this.getScores(body.userId).findLast(({ link }) => link === params.link);
        if (lastScore && getSecond(lastScore) >= getSecond(body)) return response.sendStatus(409);
        if (this.gradebookStatus === 204) this.scores.push({ link: params.link, ...body });
        response.sendStatus(this.gradebookStatus);
      });
  }

  getScores(user) {
    return this.scores.filter(({ userId }) => userId === user);
  }

  createRegistrationRouter() {
    const requireRegistrationToken = (request, response, next) =>
      request.headers.authorization === "Bearer invited" ? next() : response.sendStatus(401);
    return express
      .Router()
      .get("/configuration", requireRegistrationToken, (_request, response) => {
        const { issuer, authUrl, tokenUrl, jwksUrl } = this.registration;
        const endpoints = { authorization_endpoint: authUrl, token_endpoint: tokenUrl, jwks_uri: jwksUrl };
        response.json({ issuer, ...endpoints, registration_endpoint: `${this.url}/clients`, ...this.configuration });
      })
      .post("/clients", requireRegistrationToken, ({ body }, response) => {
        this.registrations.push(body);
        response.json({ client_id: this.clientId, [TOOL_CONFIGURATION]: { deployment_id: this.deploymentId } });
      });
  }

  /** The URL that the platform opens when an administrator enters the registration link. */
  getRegistrationUrl(link) {
    const query = { openid_configuration: `${this.url}/configuration`, registration_token: "invited" };
    return `${new URL(link, this.toolUrl)}?${new URLSearchParams(query)}`;
  }
}
