// HTTP requests to caller-supplied URLs, with protection against server-side request forgery.
import { isIP } from "node:net";
import { type Dispatcher, fetch, type RequestInit, type Response } from "undici";
import { ApiError } from "../common/errors.js";
import { createDispatcher, type OutboundSettings } from "./outbound-dispatcher.js";
import { checkPublicAddress, getBareHostname, OVERRIDE_HINT } from "./public-addresses.js";

const TIMEOUT_MS = 10_000;

/** The part of the app that an outbound request depends on. */
export interface OutboundContext {
  settings: OutboundSettings;
}

const dispatchersBySettings = new WeakMap<OutboundSettings, Dispatcher>();

function getDispatcher(settings: OutboundSettings): Dispatcher {
  const dispatcher = dispatchersBySettings.get(settings) ?? createDispatcher(settings);
  dispatchersBySettings.set(settings, dispatcher);
  return dispatcher;
}

/** Checks the scheme, the credentials and any literal IP address. It makes no DNS lookup or connection. */
export function checkTargetUrl({ settings }: OutboundContext, target: string | URL): void {
  const url = URL.canParse(String(target)) ? new URL(target) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ApiError("BAD_USER_INPUT", "The URL must use https, and contain no user name or password.");
  }
  if (settings.allowPrivateTargets) return;
  const host = getBareHostname(url);
  if (isIP(host)) checkPublicAddress(host);
  if (url.protocol !== "https:") throw new ApiError("BAD_USER_INPUT", `Plain http is refused ${OVERRIDE_HINT}.`);
}

/** A `fetch` that follows no redirect, and is limited to `TIMEOUT_MS` and to a maximum response size. */
export async function fetchOutbound(
  context: OutboundContext,
  url: string | URL,
  init: RequestInit = {},
): Promise<Response> {
  checkTargetUrl(context, url);
  const dispatcher = getDispatcher(context.settings);
  const options = { ...init, dispatcher, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  return fetch(url, options).catch((error: Error) => {
    if (error.cause instanceof ApiError) throw error.cause;
    const cause = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name;
    throw new ApiError("TRY_LATER", `The request to ${new URL(url).host} failed (${cause}).`);
  });
}
