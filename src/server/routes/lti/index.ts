import express, { Router } from "express";
import type { App } from "../../../services/app.js";
import { acceptInvitation } from "../../../services/lti/dynamic-registration.js";
import { loadPublicKeySet } from "../../../services/lti/signing-key.js";
import { serveWebApp } from "../static-files.js";
import { createLaunchRouter } from "./launch.js";
import { sendErrorPage, sendPage, setPageHeaders } from "./pages.js";
import { createWritingApiRouter } from "./writing-api.js";

/** The largest form is a launch, whose ID token is a few kilobytes. */
const MAX_FORM_BYTES = 2 ** 18;

export function createLtiRouter(app: App, getPublicUrl: () => string): Router {
  const pageRouter = Router()
    .use(express.urlencoded({ limit: MAX_FORM_BYTES }), createLaunchRouter(app, getPublicUrl))
    .get("/register/:secret", async (request, response) => {
      const platform = await acceptInvitation(app, getPublicUrl(), request.params.secret, request.query);
      await sendPage(response, { view: "registered", needsDeployment: platform.deploymentIds.length === 0 });
    })
    .use(sendErrorPage);
  return Router()
    .use("/static", serveWebApp("writing"))
    .use(setPageHeaders)
    .get("/jwks", async (_request, response) => void response.json(await loadPublicKeySet(app)))
    .use("/api", createWritingApiRouter(app, getPublicUrl))
    .use(pageRouter);
}
