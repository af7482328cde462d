// Parses the claims of a verified ID token as an LTI launch message.
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { parseOrThrow } from "../../common/validation.js";
import { CLAIM, LTI_VERSION, SERVICE_SCOPE } from "./constants.js";
import { formatCourseId, formatUserId } from "./external-ids.js";
import type { Platform } from "./platform.js";
import { displayNameSchema, ltiIdSchema, secureUrlSchema } from "./schemas.js";

/** The custom parameter that holds the assignment's external ID in a deep link. */
export const ASSIGNMENT_PARAMETER = "keywitness_assignment";

/** Some platforms send an empty string for a service that they don't offer. */
const serviceUrlSchema = z.union([z.literal("").transform(() => null), secureUrlSchema]).nullish();

const gradeServicesSchema = z.object({ scope: z.array(z.string()).nullish(), lineitem: serviceUrlSchema }).nullish();

const commonClaimsSchema = z.object({
  [CLAIM.version]: z.literal(LTI_VERSION),
  [CLAIM.messageType]: z.enum(["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]),
  [CLAIM.deployment]: ltiIdSchema,
  sub: ltiIdSchema,
  name: displayNameSchema,
  [CLAIM.roles]: z.array(z.string()),
  [CLAIM.context]: z.object({ id: ltiIdSchema, title: displayNameSchema }),
  [CLAIM.grades]: gradeServicesSchema,
  [CLAIM.roster]: z.object({ context_memberships_url: serviceUrlSchema }).nullish(),
});

const resourceLinkClaimsSchema = z.object({
  [CLAIM.link]: z.object({ id: ltiIdSchema, title: displayNameSchema, description: z.string().nullish() }),
  // PHP serializes an empty object as [].
  [CLAIM.custom]: z
    .object({ [ASSIGNMENT_PARAMETER]: ltiIdSchema.optional() })
    .nullish()
    .catch(null),
});

const deepLinkingClaimsSchema = z.object({
  [CLAIM.deepLinking]: z.object({
    deep_link_return_url: secureUrlSchema,
    accept_types: z
      .array(z.string())
      .refine((types) => types.includes("ltiResourceLink"), "must include ltiResourceLink"),
    data: z.string().nullish(),
  }),
});

export interface ResourceLink {
  kind: "resourceLink";
  id: string;
  title: string | null;
  description: string;
  /** The assignment's external ID, if the link was created by deep linking. */
  assignmentId?: string;
  /** Null unless the platform grants the scope for posting scores. */
  lineItemUrl: string | null;
}

export interface DeepLinkingSettings {
  returnUrl: string;
  deploymentId: string;
  /** An opaque value that the response must return to the platform. */
  data: string | null;
}

export interface LaunchMessage {
  /** The platform's ID for the user. `userId` and `courseId` are Keywitness's external IDs. */
  subject: string;
  userId: string;
  userName: string | null;
  roles: string[];
  courseId: string;
  courseName: string | null;
  rosterUrl: string | null;
  target: ResourceLink | { kind: "deepLinking"; settings: DeepLinkingSettings };
}

function parseResourceLink(payload: unknown, grades: z.output<typeof gradeServicesSchema>): ResourceLink {
  const claims = parseOrThrow(resourceLinkClaimsSchema, payload, "The launch");
  const { id, title, description } = claims[CLAIM.link];
  return {
    kind: "resourceLink",
    id,
    title,
    description: (description ?? "").replaceAll("\0", "").slice(0, LIMITS.noteLength),
    assignmentId: claims[CLAIM.custom]?.[ASSIGNMENT_PARAMETER],
    lineItemUrl: grades?.scope?.includes(SERVICE_SCOPE.score) ? (grades.lineitem ?? null) : null,
  };
}

function parseDeepLinkingClaim(payload: unknown, deploymentId: string): DeepLinkingSettings {
  const claim = parseOrThrow(deepLinkingClaimsSchema, payload, "The launch")[CLAIM.deepLinking];
  return { returnUrl: claim.deep_link_return_url, deploymentId, data: claim.data ?? null };
}

export function parseLaunchMessage(platform: Platform, payload: unknown): LaunchMessage {
  const claims = parseOrThrow(commonClaimsSchema, payload, "The launch");
  const deploymentId = claims[CLAIM.deployment];
  if (!platform.deploymentIds.includes(deploymentId)) {
    const advice = "An administrator can add it to the platform's deploymentIds.";
    throw new ApiError("FORBIDDEN", `The deployment ${JSON.stringify(deploymentId)} is not registered. ${advice}`);
  }
  return {
    subject: claims.sub,
    userId: formatUserId(platform.issuer, claims.sub),
    userName: claims.name,
    roles: claims[CLAIM.roles],
    courseId: formatCourseId(platform.issuer, deploymentId, claims[CLAIM.context].id),
    courseName: claims[CLAIM.context].title,
    rosterUrl: claims[CLAIM.roster]?.context_memberships_url ?? null,
    target:
      claims[CLAIM.messageType] === "LtiResourceLinkRequest"
        ? parseResourceLink(payload, claims[CLAIM.grades])
        : { kind: "deepLinking", settings: parseDeepLinkingClaim(payload, deploymentId) },
  };
}
