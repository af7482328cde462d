import { readFile } from "node:fs/promises";
import escapeHtml from "escape-html";
import type { ErrorRequestHandler, RequestHandler, Response } from "express";
import { ApiError } from "../../../common/errors.js";
import { resolvePackagePath } from "../../../common/paths.js";
import type { PageData } from "../../../protocols/lti/page-data.js";
import type { App } from "../../../services/app.js";
import { issueReviewToken, type LaunchCredential } from "../../../services/lti/launch-sessions.js";
import { reportHttpError } from "../../middleware/error-handler.js";
import { createContentSecurityPolicy, type PolicyDirectives } from "../../middleware/security-headers.js";

/** Until a launch is verified, the origin that frames it is unknown. Those pages have no action to clickjack. */
const ALLOW_ANY_FRAME_ANCESTOR: PolicyDirectives = { frameAncestors: ["*"] };

export const setPageHeaders: RequestHandler = (_request, response, next) => {
  response.set({
    "Cache-Control": "no-store",
    // A platform that opens the page in a new window expects messages through `window.opener`.
    "Cross-Origin-Opener-Policy": "unsafe-none",
    // Under `no-referrer`, a form post has `Origin: null` even if it is same-origin.
    "Referrer-Policy": "strict-origin",
  });
  next();
};

/** Sends a web app's index.html with `meta` elements added, from which the app reads its initial data. */
async function sendWebApp(
  response: Response,
  webAppName: string,
  metaContents: Record<string, string>,
  directives: PolicyDirectives,
): Promise<void> {
  const html = await readFile(resolvePackagePath(`dist/web/${webAppName}/index.html`), "utf8");
  const metaTags = Object.entries(metaContents)
    .map(([name, content]) => `<meta name="${name}" content="${escapeHtml(content)}">`)
    .join("");
  createContentSecurityPolicy(directives)(response.req, response, () => {
    // A replacement string would interpret any `$` patterns in the content.
    response.type("html").send(html.replace("</head>", (closingTag) => metaTags + closingTag));
  });
}

export function sendPage(response: Response, page: PageData, directives = ALLOW_ANY_FRAME_ANCESTOR): Promise<void> {
  return sendWebApp(response, "writing", { "keywitness-page": JSON.stringify(page) }, directives);
}

export async function sendLaunchSessionPage(
  app: App,
  response: Response,
  { launchSession, secret }: LaunchCredential,
): Promise<void> {
  const { purpose, frameOrigins } = launchSession;
  const directives = { frameAncestors: frameOrigins };
  switch (purpose) {
    case "WRITE":
      return sendPage(response, { view: "write", secret }, directives);
    case "READ":
      throw new ApiError("FORBIDDEN", "A personal link is not a launch.");
    case "CREATE":
      return sendPage(response, { view: "create", secret }, { ...directives, formAction: frameOrigins });
    case "REVIEW": {
      const token = await issueReviewToken(app, launchSession);
      return sendWebApp(
        response,
        "review",
        { "keywitness-token": token, "keywitness-assignment": launchSession.assignmentId ?? "" },
        directives,
      );
    }
  }
}

/** A browser navigates to these routes, so an error is sent as a page instead of JSON. */
export const sendErrorPage: ErrorRequestHandler = async (error, _request, response, next) => {
  if (response.headersSent) return next(error);
  const { status, publicError } = reportHttpError(error);
  await sendPage(response.status(status), { view: "error", message: publicError.message });
};
