import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import express, { type ErrorRequestHandler, type RequestHandler } from "express";
import helmet from "helmet";
import { receiveResult } from "./keywitness.js";
import { renderMessagePage } from "./pages.js";
import { routes } from "./routes.js";
import { HOST, KEYWITNESS_URL, ORIGIN, PORT } from "./settings.js";

const TINYMCE_DIRECTORY = dirname(fileURLToPath(import.meta.resolve("tinymce")));
const ALLOWED_SOURCES = ["'self'", KEYWITNESS_URL];

const securityHeaders = helmet({
  contentSecurityPolicy: {
    directives: { scriptSrc: ALLOWED_SOURCES, connectSrc: ALLOWED_SOURCES, upgradeInsecureRequests: null },
  },
  // With helmet's default, no-referrer, form posts send `Origin: null` and would fail `requireOwnOrigin`.
  referrerPolicy: { policy: "same-origin" },
});

/** Redirects to ORIGIN, the origin that Keywitness allows, and rejects cross-origin form posts (CSRF). */
const requireOwnOrigin: RequestHandler = (request, response, next) => {
  if (request.headers.host !== new URL(ORIGIN).host) return response.redirect(ORIGIN);
  if (request.method !== "POST" || request.headers.origin === ORIGIN) return next();
  response.status(403).send(renderMessagePage("Only the forum's own pages can post to it."));
};

const handleNotFound: RequestHandler = (_, response) => {
  response.status(404).send(renderMessagePage("There is no such page, or it isn't yours."));
};

/** Replaces Express's default error page, which shows the stack trace. */
const handleError: ErrorRequestHandler = (error, _, response, next) => {
  if (response.headersSent) return next(error);
  response.status(error.status ?? 502).send(renderMessagePage(`That didn't work: ${error.message}`));
};

express()
  .post("/webhook", express.raw({ type: "application/json" }), receiveResult)
  .use(securityHeaders, requireOwnOrigin)
  .use("/tinymce", express.static(TINYMCE_DIRECTORY))
  .use(express.static(fileURLToPath(new URL("public", import.meta.url))))
  .use(express.urlencoded({ limit: "1mb" }), routes, handleNotFound, handleError)
  .listen(PORT, HOST, (error) => {
    if (error) throw error;
    console.log(`The forum is at ${ORIGIN}`);
  });
