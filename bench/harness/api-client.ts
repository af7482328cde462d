import { Pool } from "undici";
import { measureMedianMs, createRange } from "./measure.js";

const INGEST_MUTATION = "mutation($input:IngestEventsInput!){ingestEvents(input:$input){duplicate}}";
const EMPTY_QUERY_COUNT = 20;

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string | undefined,
    readonly retryAfterMs: number,
  ) {
    super(`${code}: ${message}`);
  }
}

interface GraphqlResponse<Data> {
  data: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/**
 * Builds the recorder's request by concatenation. `content` is the batch's JSON, serialized before the timing starts.
 */
export function buildIngestBody(address: object, content: string): string {
  return `{"query":"${INGEST_MUTATION}","variables":{"input":${JSON.stringify(address).slice(0, -1)},${content.slice(1)}}}`;
}

/** A GraphQL client with keep-alive connections. Throws an ApiError if a response contains errors. */
export class ApiClient {
  private readonly pool: Pool;

  constructor(
    readonly url: string,
    readonly key: string,
  ) {
    this.pool = new Pool(url);
  }

  query<Data>(query: string, variables: object = {}): Promise<Data> {
    return this.postBody(JSON.stringify({ query, variables }));
  }

  async postBody<Data>(body: string, key = this.key, signal?: AbortSignal): Promise<Data> {
    const headers = { "content-type": "application/json", authorization: `Bearer ${key}` };
    const response = await this.pool.request({ path: "/graphql", method: "POST", headers, body, signal });
    const { data, errors } = (await response.body.json()) as GraphqlResponse<Data>;
    if (!errors) return data;
    throw new ApiError(
      errors[0].message,
      errors[0].extensions?.code,
      1_000 * Number(response.headers["retry-after"] ?? 0),
    );
  }

  /** Measures the minimum cost of a request, for use as a baseline. */
  async measureEmptyQuery(): Promise<{ name: string; value: number }> {
    return {
      name: "empty query",
      value: await measureMedianMs(createRange(EMPTY_QUERY_COUNT), () => this.query("{__typename}")),
    };
  }

  async createRecorderToken(input: { sessionId: string; userId: string; courseId?: string }): Promise<string> {
    const query = "mutation($input:RecorderTokenInput!){issued:createRecorderToken(input:$input){token}}";
    return (await this.query<{ issued: { token: string } }>(query, { input })).issued.token;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
