// LTI Names and Role Provisioning Services 2.0: reads a course's roster.
import type { Response } from "undici";
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLimit } from "../../common/validation.js";
import { parseJsonResponse, type PlatformRequest } from "./platform-requests.js";
import { hasRole } from "./roles.js";
import { displayNameSchema, ltiIdSchema } from "./schemas.js";

/** Enough for the largest roster at 50 members per page. */
const MAX_PAGE_COUNT = LIMITS.rosterSize / 50;

const memberSchema = z.object({
  user_id: z.union([ltiIdSchema, z.int().transform(String)]),
  name: displayNameSchema,
  roles: z.array(z.string()),
  status: z.string().nullish(),
});
type Member = z.output<typeof memberSchema>;

const rosterPageSchema = z.object({ members: z.array(memberSchema) });

/** Throws if the next page has another origin than `pageUrl`, since its request would carry the access token. */
function getNextPageUrl(response: Response, pageUrl: string): string | null {
  const reference = /<([^<>]*)>[^<]*?\brel="?next\b/i.exec(response.headers.get("link") ?? "")?.[1];
  if (!reference) return null;
  const { origin } = new URL(pageUrl);
  const nextUrl = URL.canParse(reference, pageUrl) ? new URL(reference, pageUrl) : null;
  if (nextUrl?.origin === origin) return nextUrl.href;
  throw new ApiError("BAD_USER_INPUT", `The URL of the roster's next page must have the origin ${origin}.`);
}

/** Reads every page of the roster. `sendRequest` must add an access token. */
export async function fetchRosterMembers(
  rosterUrl: string,
  sendRequest: (request: PlatformRequest) => Promise<Response>,
): Promise<Member[]> {
  const endpointName = "The platform's roster";
  const headers = { accept: "application/vnd.ims.lti-nrps.v2.membershipcontainer+json" };
  let members: Member[] = [];
  for (let url: string | null = rosterUrl, pageCount = 1; url !== null; pageCount++) {
    checkLimit(endpointName, pageCount, MAX_PAGE_COUNT, "pages");
    const response = await sendRequest({ endpointName, url, headers });
    members = members.concat((await parseJsonResponse(rosterPageSchema, response, endpointName)).members);
    checkLimit(endpointName, members.length, LIMITS.rosterSize, "members");
    url = getNextPageUrl(response, url);
  }
  return members;
}

export function isActiveLearner({ roles, status }: Member): boolean {
  return hasRole(roles, "Learner") && (status ?? "Active") === "Active";
}
