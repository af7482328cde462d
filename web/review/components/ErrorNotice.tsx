import type { VNode } from "preact";
import { isUnauthenticatedError, launchToken } from "../api/client.js";

const SIGNED_OUT_MESSAGE = launchToken
  ? "Your access has expired. Open Keywitness again from your course."
  : "Your sign-in has ended.";

export function ErrorNotice({ error, onRetry }: { error?: Error; onRetry?(): void }): VNode | null {
  if (!error) return null;
  return (
    <div class={`notice danger row space-between ${onRetry ? "load-error" : ""}`} role="alert">
      <p>{isUnauthenticatedError(error) ? SIGNED_OUT_MESSAGE : error.message}</p>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}
