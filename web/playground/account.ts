// Manages the sign-in cookie, which is shared with the review UI. It is HttpOnly, so checking it takes a request.
import { buildViewerHeaders, publishSignInChange } from "../shared/sign-in-watch.js";

function postQuery(query: string, variables?: object): Promise<Response | null> {
  const headers = { "Content-Type": "application/json", ...buildViewerHeaders() };
  return fetch("/graphql", { method: "POST", headers, body: JSON.stringify({ query, variables }) }).catch(() => null);
}

/** Resolves to undefined if the query fails, as it does for a key that lacks its scope. */
export async function queryApi<Data>(query: string, variables?: object): Promise<Data | undefined> {
  return (await (await postQuery(query, variables))?.json().catch(() => null))?.data ?? undefined;
}

/** Resolves to null if nobody is signed in, and to undefined if the server gave no answer to that. */
export async function fetchViewerId(): Promise<string | null | undefined> {
  const response = await postQuery("{ viewer { id } }");
  if (response?.status === 401) return null;
  return (await response?.json().catch(() => null))?.data?.viewer.id;
}

async function sendSignInRequest(request: RequestInit): Promise<void> {
  const response = await fetch("/sign-in", request).catch(() => null);
  if (!response || response.status >= 500) throw new Error("The server didn't answer. Try again in a moment.");
  if (!response.ok) throw new Error((await response.json()).errors[0].message);
  publishSignInChange();
}

export function signIn(key: string): Promise<void> {
  return sendSignInRequest({ method: "POST", headers: { Authorization: `Bearer ${key}` } });
}

export function signOut(): Promise<void> {
  return sendSignInRequest({ method: "DELETE" });
}
