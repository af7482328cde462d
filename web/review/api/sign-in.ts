import { ApiError } from "../../shared/api-error.js";
import { publishSignInChange } from "../../shared/sign-in-watch.js";
import { SERVER_UNREACHABLE_MESSAGE } from "./client.js";

const KEY_REJECTED_MESSAGE =
  "That key wasn't accepted. Check that you copied all of it, or ask your administrator for a new one.";
const TICKET_REJECTED_MESSAGE = "That link has been used or has expired. Sign in with your key instead.";

async function sendSignInRequest(method: string, headers: HeadersInit, rejectionMessage: string): Promise<void> {
  const response = await fetch("/sign-in", { method, headers }).catch(() => null);
  if (response?.ok) return publishSignInChange();
  throw new ApiError(response && response.status < 500 ? rejectionMessage : SERVER_UNREACHABLE_MESSAGE);
}

/** Exchanges `key` for an HttpOnly cookie. The key itself is not stored. */
export async function signIn(key: string, rejectionMessage = KEY_REJECTED_MESSAGE): Promise<void> {
  // `fetch` throws on a header value outside printable ASCII, which would be reported as a network failure.
  if (!/^[!-~]+$/.test(key)) throw new ApiError(rejectionMessage);
  await sendSignInRequest("POST", { authorization: `Bearer ${key}` }, rejectionMessage);
}

/** The server's messages for these forms are written for the person who signs in. */
async function postSignInForm(path: string, form: object, headers: Record<string, string> = {}): Promise<void> {
  const request = {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(form),
  };
  const response = await fetch(`/sign-in/${path}`, request).catch(() => null);
  if (response?.ok) return publishSignInChange();
  const body = await response?.json().catch(() => null);
  throw new ApiError(body?.errors?.[0]?.message ?? SERVER_UNREACHABLE_MESSAGE);
}

export function signInWithPassword(email: string, password: string): Promise<void> {
  return postSignInForm("password", { email, password });
}

export function acceptInvitation(secret: string, password: string): Promise<void> {
  return postSignInForm("invitation", { password }, { authorization: `Bearer ${encodeURIComponent(secret)}` });
}

export interface SignInMethods {
  providers: { id: number; name: string }[];
  hasPasswords: boolean;
}

export async function loadSignInMethods(): Promise<SignInMethods> {
  const response = await fetch("/sign-in/methods");
  if (!response.ok) throw new ApiError(SERVER_UNREACHABLE_MESSAGE);
  return response.json();
}

export function getInvitationFromUrl(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("invitation");
}

export function signOut(): Promise<void> {
  return sendSignInRequest("DELETE", {}, "You could not be signed out. Reload the page, then try again.");
}

export function getTicketFromUrl(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("ticket");
}

/** Signs in with the ticket in the URL fragment, if there is one, after removing it from the browser's history. */
export async function signInWithTicket(): Promise<void> {
  const ticket = getTicketFromUrl();
  if (ticket === null) return;
  location.replace("#/");
  await signIn(ticket, TICKET_REJECTED_MESSAGE);
}
