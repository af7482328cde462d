import { z } from "zod";
import type { RunningTrust } from "../../engine/monitoring/running-trust.js";

/** The JSON in the column `Trust.state`. It is null while the user has no profile. */
const trustStateSchema = z
  .object({
    level: z.number(),
    alarm: z.boolean(),
    alarmCount: z.int(),
    keystrokeCount: z.int(),
    weighedCount: z.int(),
  })
  .nullable();

/** Throws if `json` is not a stored trust state. */
export function parseTrustState(json: unknown): RunningTrust | null {
  return trustStateSchema.parse(json);
}

const modelKeySchema = z.object({ modelKey: z.string().optional() }).nullable();

/** The `modelKey` that is stored beside the fields of a trust state, or null if there is none. */
export function parseTrustModelKey(json: unknown): string | null {
  return modelKeySchema.parse(json)?.modelKey ?? null;
}
