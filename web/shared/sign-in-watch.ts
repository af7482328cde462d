// All tabs of the review UI and the playground share one sign-in cookie. It is HttpOnly, so only a request can check it.

const CHANNEL_NAME = "keywitness-sign-in";

/** The longest that a visible page stays open after its key is revoked or its sign-in expires. */
export const SIGN_IN_POLL_INTERVAL_MS = 5000;

/** The role in which a staff member acts. It is in the URL, so that each tab has its own, and links keep it. */
export const roleId = new URLSearchParams(location.search).get("role") ?? undefined;

/** The server rejects a request with these headers if the cookie is no longer that of the actor `viewerId`. */
export function buildViewerHeaders(viewerId?: string): Record<string, string> {
  return {
    ...(viewerId && { "keywitness-viewer": encodeURIComponent(viewerId) }),
    ...(roleId && { "keywitness-role": encodeURIComponent(roleId) }),
  };
}

/** Returns undefined in a frame that is denied storage, where the constructor may throw. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(CHANNEL_NAME);
  } catch {
    return undefined;
  }
}

/** Notifies every tab that the cookie has changed. */
export function publishSignInChange(): void {
  const channel = openChannel();
  channel?.postMessage(null);
  channel?.close();
}

/**
 * Calls `checkSignIn` when a tab signs in or out, when this page becomes visible, and every `pollIntervalMs` if that is
 * given. Returns a function that stops the calls.
 */
export function watchSignIn(checkSignIn: () => void, pollIntervalMs?: number): () => void {
  const channel = openChannel();
  channel?.addEventListener("message", checkSignIn);
  const handleVisibilityChange = (): void => {
    if (!document.hidden) checkSignIn();
  };
  document.addEventListener("visibilitychange", handleVisibilityChange);
  const timer = pollIntervalMs === undefined ? undefined : setInterval(checkSignIn, pollIntervalMs);
  return () => {
    channel?.close();
    document.removeEventListener("visibilitychange", handleVisibilityChange);
    clearInterval(timer);
  };
}
