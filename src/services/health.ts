import { ApiError } from "../common/errors.js";
import { pingDatabase } from "../store/database/ping.js";
import type { App } from "./app.js";

/** Throws TRY_LATER if this process can't serve requests. */
export async function checkReadiness({ db }: App): Promise<void> {
  await pingDatabase(db).catch(() => {
    throw new ApiError("TRY_LATER", "The database is unreachable.");
  });
}
