// Performs an LTI launch over HTTP, with the requests that a browser would send.
import { DomUtils, parseDocument } from "htmlparser2";
import { Client } from "./client.js";
import { useServer } from "./installation.js";
import { MockPlatform } from "./lti-platform.js";

/** Starts a server with one registered platform. The fixture's properties are set in `beforeAll`. */
export function usePlatform() {
  const fixture = useServer({ KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
  beforeAll(async () => {
    fixture.platform = await MockPlatform.start(fixture.server.url);
    await fixture.platform.register(fixture.admin);
  });
  afterAll(() => fixture.platform.stop());
  return fixture;
}

/** Returns the response's status and headers, with the review token or page data from its `meta` elements. */
export async function readPage(response) {
  const metaElements = DomUtils.getElementsByTagName("meta", parseDocument(await response.text()));
  const getMetaContent = (name) => metaElements.find(({ attribs }) => attribs.name === name)?.attribs.content;
  const { status, headers } = response;
  return {
    status,
    headers,
    token: getMetaContent("keywitness-token"),
    ...JSON.parse(getMetaContent("keywitness-page") ?? "{}"),
  };
}

const listSetCookies = ({ headers }) => headers.getSetCookie().map((cookie) => cookie.split(";")[0]);

export function postForm(url, fields, headers = {}) {
  return fetch(url, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" });
}

/** Starts a login, and returns the platform's authentication response without posting it. */
export async function startLaunch(platform, launch, key = platform.key) {
  const page = await readPage(await postForm(`${platform.toolUrl}/lti/login`, platform.buildLoginFields(launch)));
  const query = Object.fromEntries(new URL(page.authUrl).searchParams);
  const fields = { state: query.state, id_token: await platform.signIdToken(query, key) };
  return { fields, proof: page.proof, headers: { cookie: listSetCookies(page).join("; ") } };
}

export async function finishLaunch(toolUrl, { fields, headers }) {
  const response = await postForm(`${toolUrl}/lti/launch`, fields, headers);
  if (response.status !== 303) return readPage(response);
  const cookie = listSetCookies(response).join("; ");
  const url = toolUrl + response.headers.get("location");
  return { url, cookie, ...(await readPage(await fetch(url, { headers: { cookie } }))) };
}

export async function launchTool(platform, launch, key = platform.key) {
  return finishLaunch(platform.toolUrl, await startLaunch(platform, launch, key));
}

/** Launches the writing page or the assignment form. Returns the page, with functions that call its API. */
export async function openWritingPage(platform, launch) {
  const page = await launchTool(platform, launch);
  if (!page.secret) throw new Error(page.message);
  return { ...page, ...createStudentApi(platform.toolUrl, page.secret) };
}

/** Returns functions that call the API of a student's page, with the secret of a launch or a personal link. */
export function createStudentApi(serverUrl, secret) {
  const call = async (operation, input = {}) => {
    const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
    const init = { method: "POST", headers, body: JSON.stringify(input) };
    const body = await (await fetch(`${serverUrl}/lti/api/${operation}`, init)).json();
    if (body.errors) throw Object.assign(new Error(body.errors[0].message), body.errors[0].extensions);
    return body;
  };
  const submitText = async (text) => {
    const { revision } = await call("work");
    return call("submission", { text, editor: "page", base: revision, revision: revision + 1 });
  };
  return { call, submitText };
}

export async function launchAsInstructor(platform, launch = {}) {
  return new Client(
    platform.toolUrl,
    (await launchTool(platform, { user: "tess", as: "Instructor", ...launch })).token,
  );
}
