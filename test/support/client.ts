import { createClient } from "graphql-ws";
import { WebSocket } from "ws";

/** Calls the GraphQL API over HTTP, as an integration would. */
export class Client {
  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  post(body, headers = {}) {
    return fetch(`${this.url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${this.key}`, ...headers },
      body,
    });
  }

  async send(query, variables = {}) {
    return (await this.post(JSON.stringify({ query, variables }))).json();
  }

  /** Returns the response's `data`, and throws its first error. */
  async query(query, variables = {}) {
    const { data, errors } = await this.send(query, variables);
    if (errors) throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions.code });
    return data;
  }

  async ingest(input) {
    const query = "mutation ($input: IngestEventsInput!) { ingestEvents(input: $input) { duplicate late } }";
    return (await this.query(query, { input: { batch: 0, ...input } })).ingestEvents;
  }

  close(id, text = null) {
    return this.query("mutation ($id: ID!, $text: String) { closeSession(sessionId: $id, finalText: $text) { id } }", {
      id,
      text,
    });
  }

  /** Runs `mutation`, which is `closeSession` or `reviseSession`, with any of its arguments. */
  handIn(mutation, args) {
    const query = `mutation (
      $sessionId: ID!, $finalText: String!, $templateText: String, $recordingUnavailable: Boolean
      $startedAt: DateTimeISO, $userId: ID, $courseId: ID
    ) { ${mutation}(
      sessionId: $sessionId, finalText: $finalText, templateText: $templateText
      recordingUnavailable: $recordingUnavailable, startedAt: $startedAt, userId: $userId, courseId: $courseId
    ) { id } }`;
    return this.query(query, args);
  }

  revise(sessionId, finalText, args = {}) {
    return this.handIn("reviseSession", { sessionId, finalText, ...args });
  }

  enroll(id) {
    return this.query("mutation ($id: ID!) { enrollSession(sessionId: $id) { id } }", { id });
  }

  unenroll(id) {
    return this.query("mutation ($id: ID!) { unenrollSession(sessionId: $id) { id } }", { id });
  }

  async getSession(id, fields) {
    return (await this.query(`query ($id: ID!) { session(id: $id) { ${fields} } }`, { id })).session;
  }

  async getUser(id, fields) {
    return (await this.query(`query ($id: ID!) { user(id: $id) { ${fields} } }`, { id })).user;
  }

  /** Creates an API key from `input`, and returns a client that uses it. */
  async withKey(input) {
    const query = "mutation ($input: ApiKeyInput!) { createApiKey(input: $input) { secret key { id } } }";
    const { secret, key } = (await this.query(query, { input: { name: "test", ...input } })).createApiKey;
    return Object.assign(new Client(this.url, secret), { keyId: key.id });
  }
}

/** Resolves to `CODE: message` of the error that `call` rejects with. */
export async function captureError(call) {
  const error = await call.then(
    () => new Error("The call did not reject"),
    (reason) => reason,
  );
  return `${error.code}: ${error.message}`;
}

/** Resolves to the subscription's first message. */
export async function sendSubscription({ url, key }, operation) {
  const client = createClient({
    url: `${url.replace("http", "ws")}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${key}` },
  });
  const message = await client
    .iterate(operation)
    .next()
    .then(
      ({ value }) => value,
      (errors) => ({ errors }),
    );
  await client.dispose();
  return message;
}
