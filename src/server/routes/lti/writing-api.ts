// The JSON API that web/writing calls. The bearer token is a launch session's secret.
import express, { type RequestHandler, Router } from "express";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { ApiError } from "../../../common/errors.js";
import { LIMITS } from "../../../common/limits.js";
import { getToolUrls } from "../../../protocols/lti/tool-urls.js";
import type { App } from "../../../services/app.js";
import {
  issueRecorderToken,
  loadStudentProgress,
  loadStudentWork,
  recordConsentChoice,
  saveDraft,
  submitDraft,
} from "../../../services/coursework/student-work.js";
import { createLinkedAssignment } from "../../../services/lti/deep-linking.js";
import { authenticateLaunchSession } from "../../../services/lti/launch-sessions.js";
import type { LaunchSessionRecord } from "../../../services/lti/types.js";
import { loadStudentData, sendStudentReply } from "../../../services/privacy/student-data.js";
import { sendJsonError } from "../../middleware/error-handler.js";
import { parseBearerToken } from "../../request-headers.js";

type Operation = (app: App, launchSession: LaunchSessionRecord, input: unknown) => Promise<object>;

export function createWritingApiRouter(app: App, getPublicUrl: () => string): Router {
  const requireLaunchSession: RequestHandler = async (request, response, next) => {
    const secret = parseBearerToken(request.headers.authorization) ?? "";
    response.locals.launchSession = await authenticateLaunchSession(app, secret);
    next();
  };
  const limiter = new RateLimiterMemory({ points: LIMITS.requestsPerMinute.student, duration: 60 });
  const limitRate: RequestHandler = async (_request, response, next) => {
    await limiter.consume(response.locals.launchSession.id).catch(() => {
      throw new ApiError("TRY_LATER", `Rate limit exceeded: this page may send ${limiter.points} requests per minute.`);
    });
    next();
  };
  const createHandler =
    (runOperation: Operation): RequestHandler =>
    async (request, response) => {
      response.json(await runOperation(app, response.locals.launchSession, request.body));
    };
  const createAssignmentWithLaunchUrl: Operation = (_app, launchSession, input) =>
    createLinkedAssignment(app, launchSession, getToolUrls(getPublicUrl()).launchUrl, input);

  return Router()
    .use(requireLaunchSession, limitRate, express.json({ limit: LIMITS.bodyBytes }))
    .post("/purpose", (_request, response) => void response.json({ purpose: response.locals.launchSession.purpose }))
    .post("/data", createHandler(loadStudentData))
    .post("/reply", createHandler(sendStudentReply))
    .post("/progress", createHandler(loadStudentProgress))
    .post("/work", createHandler(loadStudentWork))
    .post("/consent", createHandler(recordConsentChoice))
    .post("/recorder-token", createHandler(issueRecorderToken))
    .post("/draft", createHandler(saveDraft))
    .post("/submission", createHandler(submitDraft))
    .post("/assignment", createHandler(createAssignmentWithLaunchUrl))
    .use(sendJsonError);
}
