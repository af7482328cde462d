import { type GraphQLResolveInfo, GraphQLString, isListType, isNonNullType } from "graphql";
import { UseMiddleware } from "type-graphql";
import { ApiError } from "../../common/errors.js";
import { RequireScope } from "../../schema/access.js";
import type { SessionRecord } from "../../services/queries/request-reader.js";
import type { Context } from "../context.js";

/** An empty value instead of an error, so that one draft doesn't fail a query for a list of sessions. */
function getEmptyValue({ returnType, fieldName }: GraphQLResolveInfo): unknown {
  if (!isNonNullType(returnType)) return null;
  if (isListType(returnType.ofType)) return [];
  if (returnType.ofType === GraphQLString) return "";
  throw new ApiError("FORBIDDEN", `\`${fieldName}\` is not available for a draft.`);
}

/**
 * For a field that reveals a session's text. Requires READ_TEXT, and stores an audit entry before the resolver runs.
 * For a draft, the field is empty and the resolver doesn't run.
 */
export function AuditTextAccess<Root>(getSession: (root: Root) => SessionRecord): MethodDecorator {
  const addAuditMiddleware = UseMiddleware(async ({ root, context, info }, next) => {
    const { reader } = context as Context;
    const session = getSession(root as Root);
    if (await reader.isDraft(session)) return getEmptyValue(info);
    await reader.auditTextAccess(session);
    return next();
  });
  return (target, key, descriptor) => {
    RequireScope("READ_TEXT")(target, key, descriptor);
    addAuditMiddleware(target, key, descriptor);
  };
}
