import { type AnyVariables, Client, createRequest, fetchExchange, type TypedDocumentNode } from "@urql/core";
import { ApiError } from "../../shared/api-error.js";
import { buildViewerHeaders } from "../../shared/sign-in-watch.js";
import { getCurrentSignIn, type SignInState } from "./current-sign-in.js";

/** The bearer token that an LTI launch embeds in the page, because browsers may block cookies in an iframe. */
export const launchToken = document.querySelector<HTMLMetaElement>('meta[name="keywitness-token"]')?.content;

/** The assignment whose link an instructor launched, if any. */
export const launchedAssignmentId = document.querySelector<HTMLMetaElement>(
  'meta[name="keywitness-assignment"]',
)?.content;

export const SERVER_UNREACHABLE_MESSAGE = "The server can't be reached. Check your connection, then try again.";

// No cache exchange: a verdict changes whenever an enrollment does, and a stale verdict could mislead the reviewer.
const client = new Client({
  url: "/graphql",
  exchanges: [fetchExchange],
  preferGetMethod: false,
});

function buildFetchOptions(signIn: SignInState | null): RequestInit {
  if (launchToken) return { headers: { authorization: `Bearer ${launchToken}` }, credentials: "omit" };
  return { headers: buildViewerHeaders(signIn?.viewerId) };
}

/** Ends `signIn` if the server rejects it. If `signIn` is null, the request runs as whoever is signed in. */
export async function sendRequest<Data, Variables extends AnyVariables>(
  operation: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  signIn = getCurrentSignIn() ?? null,
): Promise<Data> {
  const graphQLRequest = createRequest(operation, variables);
  const isMutation = graphQLRequest.query.definitions.some(
    (definition) => "operation" in definition && definition.operation === "mutation",
  );
  const context = { fetchOptions: buildFetchOptions(signIn) };
  const { data, error } = await (isMutation
    ? client.executeMutation(graphQLRequest, context)
    : client.executeQuery(graphQLRequest, context));
  const graphQLError = error?.graphQLErrors[0];
  if (graphQLError?.extensions.code === "UNAUTHENTICATED") signIn?.end();
  if (graphQLError) {
    const { code, reason } = graphQLError.extensions as { code?: string; reason?: string };
    throw new ApiError(graphQLError.message, code, reason);
  }
  if (!data) throw new ApiError(SERVER_UNREACHABLE_MESSAGE);
  return data;
}

export function isUnauthenticatedError(error: Error): boolean {
  return error instanceof ApiError && error.code === "UNAUTHENTICATED";
}
