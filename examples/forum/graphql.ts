import { KEYWITNESS_URL } from "./settings.js";

const TIMEOUT_MS = 10_000;

/** An error in a GraphQL response, as opposed to a network failure. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface GraphqlResponse<Data> {
  data: Data;
  errors?: { message: string; extensions: { code: string } }[];
}

/** Pass values in `variables`; never interpolate them into `query`. */
export async function sendGraphql<Data>(key: string, query: string, variables: object = {}): Promise<Data> {
  const response = await fetch(`${KEYWITNESS_URL}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${key}` },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { data, errors } = (await response.json()) as GraphqlResponse<Data>;
  if (errors) throw new ApiError(errors[0].extensions.code, errors[0].message);
  return data;
}
