import { destination, pino } from "pino";

/** Writes JSON lines to standard error, synchronously so that a crash loses none. Never log typed text. */
export const logger = pino(
  { base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  destination({ dest: 2, sync: true }),
);
