// The entry point of /recorder.js. Its exports become the global `Keywitness`.
import { flushBeforeSubmit } from "./form.js";
import { record, sendQueuedBatches } from "./index.js";
import { activeRecordings, Recording } from "./recording.js";

export { record, sendQueuedBatches };

/** How long a script tag without a user waits for the page to call `record`, which names one. */
const ANONYMOUS_SEND_DELAY_MS = 2000;

function runScriptTag({ dataset, src }: HTMLScriptElement): void {
  const { field, server = new URL(".", src).href, sessionId = "", userId = "" } = dataset;
  if (field) {
    const recording = new Recording({ ...dataset, field, server, sessionId, userId });
    flushBeforeSubmit(recording);
    if (!document.querySelector(field)) console.warn(`Keywitness is waiting for a field that matches "${field}".`);
  } else if (userId) {
    sendQueuedBatches({ server, userId });
  } else {
    setTimeout(() => activeRecordings.size || sendQueuedBatches({ server }), ANONYMOUS_SEND_DELAY_MS);
  }
}

const script = document.currentScript as HTMLScriptElement | null;
// An inline copy of this script has no `src` to derive the server's URL from.
if (script?.src || script?.dataset.server) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => runScriptTag(script));
  else runScriptTag(script);
}
