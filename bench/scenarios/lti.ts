// A student's login, launch, draft and submission, with a mock platform that only signs tokens.
import assert from "node:assert";
import { DomUtils, parseDocument } from "htmlparser2";
import { type CryptoKey, exportJWK, generateKeyPair, SignJWT } from "jose";
import { simulatedProse } from "../../src/engine/simulation/index.js";
import type { FormFields, LoginPage } from "../../src/protocols/lti/page-data.js";
import { SIGNING_ALGORITHM } from "../../src/protocols/lti/signing.js";
import { CLAIM, LTI_VERSION } from "../../src/protocols/lti/constants.js";
import type { Figure } from "../harness/figures.js";
import { startLoopbackServer } from "../harness/loopback-server.js";
import { measureMedianMs, createRange } from "../harness/measure.js";
import { callStudentApi } from "../harness/student-api.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

const REGISTER_PLATFORM_MUTATION = "mutation($input:LtiPlatformInput!){registerLtiPlatform(input:$input){name}}";
const ID = "bench";
const LAUNCH_CLAIMS = {
  [CLAIM.version]: LTI_VERSION,
  [CLAIM.messageType]: "LtiResourceLinkRequest",
  [CLAIM.deployment]: ID,
  [CLAIM.roles]: ["Learner"],
  [CLAIM.context]: { id: ID },
  [CLAIM.link]: { id: ID },
};

async function fetchPageData<Page>(url: string, fields: FormFields): Promise<Page> {
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(fields as Record<string, string>) });
  const tags = DomUtils.getElementsByTagName("meta", parseDocument(await response.text()));
  const data = tags.find(({ attribs }) => attribs.name === "keywitness-page")?.attribs.content;
  assert(response.ok && data, data);
  return JSON.parse(data);
}

/** Returns the launch session's secret. */
async function launchTool(toolUrl: string, iss: string, key: CryptoKey, sub: string): Promise<string> {
  const { authUrl, proof } = await fetchPageData<LoginPage>(`${toolUrl}/lti/login`, { iss, login_hint: sub });
  const { state, nonce } = Object.fromEntries(new URL(authUrl).searchParams);
  const id_token = await new SignJWT({ iss, sub, aud: ID, nonce, ...LAUNCH_CLAIMS })
    .setProtectedHeader({ alg: SIGNING_ALGORITHM, kid: ID })
    .setIssuedAt()
    .setExpirationTime("5m")
    .sign(key);
  return (await fetchPageData<{ secret: string }>(`${toolUrl}/lti/launch`, { state, id_token, proof })).secret;
}

export async function* measureLti(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { privateKey, publicKey } = await generateKeyPair(SIGNING_ALGORITHM);
  const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: ID }] });
  const { url, close } = await startLoopbackServer((_request, response) => response.end(keySet));
  const { api, stop } = await (await context.createDeployment()).startServer();
  try {
    const endpoints = { issuer: url, authUrl: url, tokenUrl: url, jwksUrl: url };
    await api.query(REGISTER_PLATFORM_MUTATION, {
      input: { name: ID, clientId: ID, deploymentIds: [ID], ...endpoints },
    });
    const baseline = await api.measureEmptyQuery();
    const createFigure = (work: string, value: number): Figure => ({ work, value, unit: "ms", baseline });

    for (const characterCount of [PROBE_KEYSTROKE_COUNT, SCALE_FACTOR * SCALE_FACTOR * PROBE_KEYSTROKE_COUNT]) {
      const secrets: string[] = [];
      const launchMs = await measureMedianMs(createRange(context.sizes.requests), async (student) =>
        secrets.push(await launchTool(api.url, url, privateKey, `${characterCount}-${student}`)),
      );
      yield createFigure(`LTI: a student's login and launch, to write ${characterCount} characters`, launchMs);

      const text = simulatedProse(1, characterCount);
      for (const [base, action] of ["draft", "submission"].entries()) {
        const save = { text, editor: ID, base, revision: base + 1 };
        const saveMs = await measureMedianMs(secrets, (secret) => callStudentApi(api.url, secret, action, save));
        yield createFigure(`LTI: a ${action} of ${characterCount} characters`, saveMs);
      }
    }
  } finally {
    close();
    await stop();
  }
}
