import { setTimeout as sleep } from "node:timers/promises";

/** Polls `condition` and resolves to its first truthy value. */
export async function waitUntil(condition, timeoutMs = 180_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(100)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Timed out after ${timeoutMs} ms waiting for: ${condition}`);
}

/** A session's stored verification, once it is up to date. */
export async function waitForCurrentResult(client, sessionId, fields = "verdict") {
  return waitUntil(async () => {
    const { result } = await client.getSession(sessionId, `result { current verification { ${fields} } }`);
    return result?.current && result.verification;
  });
}

/** Waits until none of the institution's stored results is waiting to be computed. */
export async function waitUntilSettled(admin, timeoutMs = 240_000) {
  const query = "{ backgroundWork { pendingSessionCount } }";
  await waitUntil(async () => (await admin.query(query)).backgroundWork.pendingSessionCount === 0, timeoutMs);
}
