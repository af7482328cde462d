import type { ErrorCode } from "../common/errors.js";
import type { TaskInput, TaskName } from "./task-registry.js";

/** The name of the BroadcastChannel on which the main thread posts the row IDs of users to evict from the caches. */
export const EVICTION_CHANNEL = "keywitness-eviction";

export interface ThreadSettings {
  databaseUrl: string;
  isBulk: boolean;
}

export interface TaskRequest {
  name: TaskName;
  input: TaskInput<TaskName>;
}

/** Structured cloning drops an error's class and `code`, so an `ApiError` is sent as plain data. */
export type TaskResponse = { output: unknown } | { errorCode: ErrorCode; message: string } | { needsBulkThread: true };
