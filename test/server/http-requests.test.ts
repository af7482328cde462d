import { Client as UrqlClient, fetchExchange } from "@urql/core";
import { LIMITS } from "../../src/common/limits.js";
import { ADMIN_KEY, useServer } from "../support/installation.js";
import { postForm, readPage } from "../support/lti-launch.js";

const fixture = useServer();
const BEARER_HEADERS = { authorization: `Bearer ${ADMIN_KEY}` };

async function sendGet(queryString, headers = BEARER_HEADERS) {
  const response = await fetch(`${fixture.server.url}/graphql?${queryString}`, { headers });
  const { data, errors } = await response.json();
  return { status: response.status, data, message: errors?.[0].message };
}

test("urql, with its defaults, sends a query by GET, and the response is not cacheable", async () => {
  await fixture.admin.ingest({ sessionId: "a&b é", userId: "ada", events: [] });
  const exchanges = [];
  const client = new UrqlClient({
    url: `${fixture.server.url}/graphql`,
    exchanges: [fetchExchange],
    fetchOptions: { headers: BEARER_HEADERS },
    async fetch(url, init) {
      const response = await fetch(url, init);
      exchanges.push([init.method, response.headers.get("cache-control")]);
      return response;
    },
  });
  const { data } = await client.query("query Named($id: ID!) { session(id: $id) { id } }", { id: "a&b é" });
  expect([data, exchanges]).toEqual([{ session: { id: "a&b é" } }, [["GET", "no-store"]]]);
});

test("a mutation by GET is rejected, and doesn't run", async () => {
  const mutation =
    'mutation { ingestEvents(input: { sessionId: "get", userId: "ada", batch: 0, events: [] }) { late } }';
  expect(await sendGet(`query=${mutation}`)).toEqual({
    status: 405,
    message: "GET requests only support query operations, not mutation operations",
  });
  expect(await fixture.admin.getSession("get", "id")).toBeNull();
});

test("a GET with only the sign-in cookie must prove that no other origin caused it", async () => {
  const signInResponse = await fetch(`${fixture.server.url}/sign-in`, { method: "POST", headers: BEARER_HEADERS });
  const cookie = signInResponse.headers.get("set-cookie").split(";")[0];
  const getStatus = async (headers) => (await sendGet("query={__typename}", { cookie, ...headers })).status;
  const rejected = [
    {},
    { "sec-fetch-site": "same-site" },
    { authorization: "Basic YTpi" },
    { "content-type": "text/plain" },
  ];
  const accepted = [{ "sec-fetch-site": "same-origin" }, { "content-type": "application/json" }];
  expect(await Promise.all([...rejected, ...accepted].map(getStatus))).toEqual([400, 400, 400, 400, 200, 200]);
});

test("the query limits apply to a GET, however many parameters precede the query", async () => {
  const query = `{${Array.from({ length: LIMITS.query.aliases + 1 }, (_, index) => `a${index}:id`)}}`;
  for (const padding of ["", "x&".repeat(1_001)]) {
    expect((await sendGet(`${padding}query=${query}`)).message).toBe("The query has more than 500 aliases.");
  }
});

test("a GET counts no bytes against a token's concurrency limit", async () => {
  const { createRecorderToken } = await fixture.admin.query(
    'mutation { createRecorderToken(input: { sessionId: "token", userId: "ada" }) { token } }',
  );
  const headers = { authorization: `Bearer ${createRecorderToken.token}` };
  const responses = await Promise.all(Array.from({ length: 20 }, () => sendGet("query={__typename}", headers)));
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([200]));
});

test.each([
  [{ id_token: "x".repeat(300_000) }, "The body is over 262144 bytes."],
  [Array.from({ length: 1_001 }, () => ["field", ""]), "The form has too many fields."],
])("an LTI form over a limit is told which one (case %#)", async (fields, message) => {
  const response = await postForm(`${fixture.server.url}/lti/launch`, fields);
  expect(await readPage(response)).toMatchObject({ status: 413, message });
});

test("a server that listens on every address refuses LTI until it has a public URL", async () => {
  const { installation } = fixture;
  const server = await installation.serve({ HOST: "0.0.0.0", DATABASE_URL: installation.connectionUrl });
  const page = await readPage(await postForm(`http://127.0.0.1:${new URL(server.url).port}/lti/login`, {}));
  await server.stop();
  expect(page).toMatchObject({ status: 409, message: expect.stringContaining("need KEYWITNESS_PUBLIC_URL") });
});
