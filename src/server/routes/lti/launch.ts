import { type RequestHandler, Router } from "express";
import { LOGIN_LIFETIME_SECONDS, parseAuthenticationResponse } from "../../../protocols/lti/oidc-login.js";
import { getToolUrls } from "../../../protocols/lti/tool-urls.js";
import type { App } from "../../../services/app.js";
import { authenticateLaunchSession } from "../../../services/lti/launch-sessions.js";
import { completeLaunch } from "../../../services/lti/launch.js";
import { getLoginState, getPlatformStorage, startLogin } from "../../../services/lti/login.js";
import { getCookie, getForeignOrigin } from "../../request-headers.js";
import { sendLaunchSessionPage, sendPage } from "./pages.js";

/** A browser that blocks third-party cookies still stores a partitioned one, scoped to the platform's site. */
const FRAME_COOKIE_OPTIONS = { secure: true, sameSite: "none", partitioned: true } as const;
const LAUNCH_SESSION_COOKIE_NAME = "keywitness-visit";

/** Each login has its own cookie, so that logins can be concurrent. `__Host-` keeps a sibling domain from setting it. */
function getProofCookieName(state: string): string {
  return `__Host-keywitness-${state}`;
}

function createLoginHandler(app: App, getPublicUrl: () => string): RequestHandler {
  return async (request, response) => {
    const { launchUrl } = getToolUrls(getPublicUrl());
    const parameters = { ...request.query, ...request.body };
    const { login, proof, authUrl, request: fields } = await startLogin(app, launchUrl, parameters);
    const cookieName = getProofCookieName(login.state);
    // Not HttpOnly: the page reads the cookie to detect whether the browser stored it.
    response.cookie(cookieName, proof, { ...FRAME_COOKIE_OPTIONS, maxAge: 1_000 * LOGIN_LIFETIME_SECONDS });
    await sendPage(response, { view: "login", authUrl, cookieName, proof, storage: getPlatformStorage(login), fields });
  };
}

function createLaunchHandler(app: App): RequestHandler {
  return async (request, response) => {
    const { state, id_token: idToken, proof: postedProof } = parseAuthenticationResponse(request.body);
    const login = await getLoginState(app, state);
    const cookieProof = getCookie(request, getProofCookieName(state));
    const storage = getPlatformStorage(login);
    if (cookieProof === undefined && postedProof === undefined && storage) {
      return sendPage(response, { view: "proof", storage, fields: { state, id_token: idToken } });
    }
    // Login CSRF: another site could post the proof of its own login, and sign this browser in as a different user.
    const proof = cookieProof ?? (getForeignOrigin(request) ? undefined : postedProof);
    const credential = await completeLaunch(app, login, proof, idToken);
    if (cookieProof === undefined) return sendLaunchSessionPage(app, response, credential);

    // The browser stores cookies, so the page gets its own URL and can be reloaded.
    const path = `/lti/visit/${credential.launchSession.id}`;
    response
      .clearCookie(getProofCookieName(state), FRAME_COOKIE_OPTIONS)
      .cookie(LAUNCH_SESSION_COOKIE_NAME, credential.secret, { ...FRAME_COOKIE_OPTIONS, httpOnly: true, path })
      .redirect(303, path);
  };
}

export function createLaunchRouter(app: App, getPublicUrl: () => string): Router {
  const handleLogin = createLoginHandler(app, getPublicUrl);
  return Router()
    .get("/login", handleLogin)
    .post("/login", handleLogin)
    .post("/launch", createLaunchHandler(app))
    .get("/visit/:id", async (request, response) => {
      const secret = getCookie(request, LAUNCH_SESSION_COOKIE_NAME) ?? "";
      const launchSession = await authenticateLaunchSession(app, secret);
      await sendLaunchSessionPage(app, response, { launchSession, secret });
    });
}
