import assert from "node:assert";

/** Calls an operation of the writing page's API, with the secret of a launch or of a personal link. */
export async function callStudentApi<Result>(
  serverUrl: string,
  secret: string,
  operation: string,
  input: object = {},
): Promise<Result> {
  const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
  const response = await fetch(`${serverUrl}/lti/api/${operation}`, {
    method: "POST",
    headers,
    body: JSON.stringify(input),
  });
  const body = await response.text();
  assert(response.ok, body);
  return JSON.parse(body);
}
