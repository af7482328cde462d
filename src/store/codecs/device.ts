import { z } from "zod";
import type { Device } from "../records.js";

/** The JSON in the column `Stream.device`. Exports list the keys in this order. */
const storedDeviceSchema = z
  .object({
    touch: z.boolean().nullish(),
    keyboard: z.string().nullish(),
    platform: z.string().nullish(),
    userAgent: z.string().nullish(),
  })
  .nullable();

/** Throws if `json` is neither null nor a stored device. */
export function parseDevice(json: unknown): Device | null {
  return storedDeviceSchema.parse(json);
}
