import { sendQueuedBatches } from "./backlog.js";
import { Recording } from "./recording.js";
import type { Recorder, RecorderOptions } from "./types.js";

export { sendQueuedBatches };
export type { Editor, QueueOptions, Recorder, RecorderOptions, Status } from "./types.js";

/** Records the typing in one field, shows a recording indicator, and sends the events to a Keywitness server. */
export function record(options: RecorderOptions): Recorder {
  const recording = new Recording(options);
  return { flush: () => recording.flush(), stop: () => recording.stop(), text: () => recording.readText() };
}
