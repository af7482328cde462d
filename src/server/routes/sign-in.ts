import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from "express";
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import type { App } from "../../services/app.js";
import { signIn, signOut, type Token } from "../../services/auth/tokens.js";
import {
  completeProviderSignIn,
  listSignInMethods,
  startProviderSignIn,
} from "../../services/staff/identity-provider.js";
import { acceptStaffInvitation, signInWithPassword } from "../../services/staff/passwords.js";
import { getSignInCookie, SIGN_IN_COOKIE_NAME } from "../middleware/authentication.js";
import { reportHttpError } from "../middleware/error-handler.js";
import { getCookie, parseBearerToken } from "../request-headers.js";
import { sendPage } from "./lti/pages.js";

const COOKIE_OPTIONS = { httpOnly: true, sameSite: "strict" } as const;
/** A strict cookie is not sent with the provider's redirect. */
const PENDING_COOKIE_OPTIONS = { httpOnly: true, sameSite: "lax", path: "/sign-in/callback" } as const;
const PENDING_SIGN_IN_LIFETIME_MS = 10 * 60_000;
const MAX_FORM_BYTES = 2 ** 14;

/** A page of the review UI or the playground. Anything else would be an open redirect. */
const returnPathSchema = z
  .string()
  .max(2_000)
  .regex(/^\/(playground\/)?([?#][!-~]*)?$/)
  .catch("/");
const pendingSignInSchema = z.object({
  providerId: z.coerce.number().pipe(z.int32()),
  returnPath: returnPathSchema,
  state: z.string(),
  nonce: z.string(),
  codeVerifier: z.string(),
});

/** Each sign-in has its own cookie, so that several tabs can be at the provider at once. */
function getPendingCookieName(state: unknown): string {
  return `keywitness-oidc-${encodeURIComponent(String(state))}`;
}

/** Sets the sign-in cookie, and ends the sign-in that it replaces. */
async function storeSignIn(app: App, response: Response, { token, expiresAt }: Token, secure?: boolean): Promise<void> {
  await signOut(app, getSignInCookie(response.req));
  response.cookie(SIGN_IN_COOKIE_NAME, token, { ...COOKIE_OPTIONS, secure, expires: expiresAt });
}

/** A browser navigates to these routes, so an error is sent as a page instead of JSON. */
const sendErrorPage: ErrorRequestHandler = async (error, _request, response, next) => {
  if (response.headersSent) return next(error);
  const { status, publicError } = reportHttpError(error);
  await sendPage(response.status(status), { view: "sign-in-error", message: publicError.message }, {});
};

function createProviderRouter(app: App, getPublicUrl: () => string): Router {
  const getRedirectUri = (): string => `${getPublicUrl()}/sign-in/callback`;
  const isSecure = (): boolean => getPublicUrl().startsWith("https:");
  return Router()
    .get("/providers/:id", async (request, response) => {
      const providerId = parseOrThrow(pendingSignInSchema.shape.providerId, request.params.id, "The provider's ID");
      const { url, checks } = await startProviderSignIn(app, providerId, getRedirectUri());
      const pending = new URLSearchParams({
        ...checks,
        providerId: String(providerId),
        returnPath: returnPathSchema.parse(request.query.return),
      });
      const options = { ...PENDING_COOKIE_OPTIONS, secure: isSecure(), maxAge: PENDING_SIGN_IN_LIFETIME_MS };
      response.cookie(getPendingCookieName(checks.state), pending.toString(), options).redirect(303, url);
    })
    .get("/callback", async (request, response) => {
      const cookieName = getPendingCookieName(request.query.state);
      const pending = pendingSignInSchema.safeParse(
        Object.fromEntries(new URLSearchParams(getCookie(request, cookieName))),
      ).data;
      if (!pending)
        throw new ApiError(
          "UNAUTHENTICATED",
          "This sign-in has expired, or was begun in another browser or at another address.",
        );
      response.clearCookie(cookieName, PENDING_COOKIE_OPTIONS);
      const responseUrl = Object.assign(new URL(getRedirectUri()), {
        search: new URL(request.url, getPublicUrl()).search,
      });
      await storeSignIn(
        app,
        response,
        await completeProviderSignIn(app, pending.providerId, responseUrl, pending),
        isSecure(),
      );
      response.redirect(303, pending.returnPath);
    })
    .use(sendErrorPage);
}

/** Each POST exchanges a credential for an HttpOnly cookie. DELETE signs out. */
export function createSignInRouter(app: App, getPublicUrl: () => string): Router {
  const createHandler =
    (authenticate: (request: Request) => Promise<Token>): RequestHandler =>
    async (request, response) => {
      await storeSignIn(app, response, await authenticate(request), request.headers.origin?.startsWith("https:"));
      response.status(204).end();
    };
  // Another site's form can't send JSON, so it can't sign a browser in as somebody else.
  const parseJson = express.json({ limit: MAX_FORM_BYTES });
  return Router()
    .use((_request, response, next) => {
      response.set("Cache-Control", "no-store");
      next();
    })
    .use(createProviderRouter(app, getPublicUrl))
    .get("/methods", async (_request, response) => void response.json(await listSignInMethods(app)))
    .post(
      "/",
      createHandler(({ headers }) => signIn(app, parseBearerToken(headers.authorization))),
    )
    .post(
      "/password",
      parseJson,
      createHandler(({ body }) => signInWithPassword(app, body)),
    )
    .post(
      "/invitation",
      parseJson,
      createHandler(({ headers, body }) => acceptStaffInvitation(app, parseBearerToken(headers.authorization), body)),
    )
    .delete("/", async (request, response) => {
      await signOut(app, parseBearerToken(request.headers.authorization) ?? getSignInCookie(request));
      response.clearCookie(SIGN_IN_COOKIE_NAME, COOKIE_OPTIONS).status(204).end();
    });
}
