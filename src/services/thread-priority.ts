// For the commands `serve` and `evaluate`: the CLI may not import src/workers.
export { lowerProcessPriority, lowerRuntimeThreadPriorities } from "../workers/thread-priority.js";
