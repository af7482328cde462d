// Uses an installed Keywitness as another project would. All of its typing is simulated.
import {
  type Batch,
  fitProfile,
  repair,
  simulatedProse,
  simulatedTypist,
  simulateTyping,
  type Typing,
  verify,
  verifySession,
} from "keywitness/engine";
import { record } from "keywitness/recorder";

function expectEqual<Value>(label: string, actual: Value, expected: Value): void {
  if (actual !== expected) throw new Error(`${label} is ${actual}; expected ${expected}.`);
}

function simulateBatch(typist: number, day: number): Omit<Batch, "number"> {
  return simulateTyping(simulatedTypist(typist), simulatedProse(100 * typist + day, 1_200), { seed: day });
}

function useEngine(): void {
  const simulateSession = (typist: number, day: number): Typing =>
    repair([{ batches: [{ number: 0, ...simulateBatch(typist, day) }] }]);
  const profile = fitProfile([simulateSession(1, 2).keystrokes, simulateSession(1, 1).keystrokes]);
  expectEqual("The engine's verdict", verify(simulateSession(1, 3), profile, []).verdict, "MATCH");
  const session = { streams: [{ batches: [{ number: 0, ...simulateBatch(1, 3) }] }], finalText: "Pasted instead." };
  expectEqual("The finding on untyped text", verifySession(session, { profile, gallery: [] }).finding, "NOT_TYPED");
  // @ts-expect-error Fails to compile only if the engine's types are installed.
  void (() => verify("typing", profile, []));
}

function useRecorder(): void {
  expectEqual("The recorder", typeof record, "function");
  // @ts-expect-error Fails to compile only if the recorder's types are installed.
  void (() => record({ field: 1 }));
}

async function useApi(url: string, key: string): Promise<void> {
  const call = async <Data,>(query: string, variables = {}): Promise<Data> => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${key}` };
    const body = JSON.stringify({ query, variables });
    const { data, errors } = await (await fetch(`${url}/graphql`, { method: "POST", headers, body })).json();
    if (errors) throw new Error(errors[0].message);
    return data;
  };
  const ingest = (sessionId: string, userId: string, content: object): Promise<unknown> =>
    call("mutation ($input: IngestEventsInput!) { ingestEvents(input: $input) { duplicate } }", {
      input: { sessionId, userId, batch: 0, ...content },
    });

  for (const [userId, typist] of Object.entries({ ada: 1, ben: 2 })) {
    await ingest(userId, userId, simulateBatch(typist, 1));
    await call(`mutation { enrollSession(sessionId: "${userId}") { id } }`);
  }
  await ingest("essay", "ada", simulateBatch(2, 2));
  const { authorship } = await call<{ authorship: { candidates: { user: { id: string } }[] } }>(
    '{ authorship(sessionId: "essay") { candidates { user { id } } } }',
  );
  expectEqual("The likeliest author", authorship.candidates[0].user.id, "ben");
}

async function download(url: string, type: string): Promise<string> {
  const response = await fetch(url);
  expectEqual(url, `${response.status} ${response.headers.get("content-type")?.split(";")[0]}`, `200 ${type}`);
  return response.text();
}

async function loadPage(url: string): Promise<void> {
  const script = /<script [^>]*src="([^"]+)"/.exec(await download(url, "text/html"));
  if (!script) throw new Error(`${url} has no script.`);
  await download(new URL(script[1], url).href, "text/javascript");
}

export async function use({ url, adminKey }: { url: string; adminKey: string }): Promise<void> {
  useEngine();
  useRecorder();
  await useApi(url, adminKey);
  await loadPage(`${url}/`);
  await loadPage(`${url}/playground/`);
  await download(`${url}/recorder.js`, "text/javascript");
}
