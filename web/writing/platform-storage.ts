// LTI postMessage Storage: the platform's page keeps a value for a tool whose cookies are blocked.
import type { PlatformStorage } from "../../src/protocols/lti/page-data.js";

const PATIENCE_MS = 2_000;

/** Some platforms still use the subjects of the specification's drafts. */
const PREFIXES = ["lti", "org.imsglobal.lti"];

interface Reply {
  value?: string;
}

function storageWindow(frame: string): Window | undefined {
  const platform: Window | null = window.parent === window ? window.opener : window.parent;
  if (frame === "_parent") return platform ?? undefined;
  try {
    return platform ? Reflect.get(platform.frames, frame) : undefined;
  } catch {
    // Asking another site's window for a frame that it lacks is a security error.
    return undefined;
  }
}

/** Resolves to the first reply that is no error, or to nothing. Only the platform's own origin hears or is heard. */
function ask({ frame, origin, key }: PlatformStorage, verb: string, value?: string): Promise<Reply | undefined> {
  const target = storageWindow(frame);
  if (!target) return Promise.resolve(undefined);
  const messageId = `${verb}-${key}`;
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    addEventListener("message", ({ origin: from, data }) => {
      const isReply = from === origin && data?.message_id === messageId && data.subject?.endsWith(`${verb}.response`);
      if (isReply && !data.error) resolve(data);
    });
    for (const prefix of PREFIXES) {
      target.postMessage({ subject: `${prefix}.${verb}`, message_id: messageId, key, value }, origin);
    }
  });
}

/** Resolves to whether the platform took it. */
export async function putValue(storage: PlatformStorage, value: string): Promise<boolean> {
  return (await ask(storage, "put_data", value)) !== undefined;
}

export async function getValue(storage: PlatformStorage): Promise<string | undefined> {
  return (await ask(storage, "get_data"))?.value;
}
