// The entry point of a worker thread.
import { lowerCurrentThreadPriority } from "./thread-priority.js";

lowerCurrentThreadPriority();
// A static import would load first, at the default priority, and take a second of CPU time from ingest.
const { handleTaskRequest } = await import("./task-handler.js");

export default handleTaskRequest;
