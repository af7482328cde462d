import type { RequestHandler } from "express";
import { logger } from "../../common/logger.js";
import type { Caller } from "../../services/auth/authenticate.js";
import { requestDurationHistogram } from "../metrics.js";

const SLOW_REQUEST_SECONDS = 2;

/** Records a GraphQL request's duration in the metrics and the log. A slow request is logged as a warning. */
export const observeRequest: RequestHandler = (_request, response, next) => {
  const stopTimer = requestDurationHistogram.startTimer();
  response.once("finish", () => {
    const { rootField: field = "none", actor } = response.locals as { rootField?: string; actor?: Caller };
    const seconds = stopTimer({ field });
    const level = seconds < SLOW_REQUEST_SECONDS ? "debug" : "warn";
    logger[level]({ field, status: response.statusCode, seconds, key: actor?.keyId }, "request");
  });
  next();
};
