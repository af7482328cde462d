// HTTP requests from this server to a platform.
import type { Response } from "undici";
import type { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import { fetchOutbound, type OutboundContext } from "../outbound-http.js";

export interface PlatformRequest {
  /** The subject of an error message, such as "The platform's roster". */
  endpointName: string;
  url: string;
  headers?: Record<string, string>;
  /** The method is POST if there is a body, and GET otherwise. */
  body?: string;
}

/** The platform responded with a status other than 2xx. */
export class PlatformHttpError extends ApiError {
  constructor(
    endpointName: string,
    readonly status: number,
  ) {
    super("TRY_LATER", `${endpointName} responded with HTTP ${status}.`);
  }
}

export async function sendPlatformRequest(context: OutboundContext, request: PlatformRequest): Promise<Response> {
  const { endpointName, url, headers, body } = request;
  const method = body === undefined ? "GET" : "POST";
  const init = { method, body, headers: { accept: "application/json", "user-agent": "Keywitness", ...headers } };
  const response = await fetchOutbound(context, url, init).catch((error: Error) => {
    throw new ApiError("TRY_LATER", `${endpointName} could not be reached. ${error.message}`);
  });
  if (!response.ok) throw new PlatformHttpError(endpointName, response.status);
  return response;
}

/** `bodyName` is the subject of an error message. */
export async function parseJsonResponse<Schema extends z.ZodType>(
  schema: Schema,
  response: Response,
  bodyName: string,
): Promise<z.output<Schema>> {
  const json = await response.json().catch(() => {
    throw new ApiError("BAD_USER_INPUT", `${bodyName} is not JSON.`);
  });
  return parseOrThrow(schema, json, bodyName);
}
