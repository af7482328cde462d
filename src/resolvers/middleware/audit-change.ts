import { UseMiddleware } from "type-graphql";
import { recordAudit } from "../../services/privacy/audit-log.js";
import type { Context } from "../context.js";

/**
 * For a mutation that changes the institution's configuration. After it succeeds, stores a CONFIGURED entry with its name
 * and with the ID that `getTargetId` reads from its result or arguments. That ID must not be text from a user.
 */
export function AuditChange<Result>(
  getTargetId?: (result: Result, args: Record<string, string>) => string,
): MethodDecorator {
  return UseMiddleware(async ({ args, context, info }, next) => {
    const result = await next();
    const { app, actor } = context as Context;
    const detail = getTargetId ? `${info.fieldName} ${getTargetId(result, args)}` : info.fieldName;
    await recordAudit(app.db, actor, "CONFIGURED", { courseId: args.courseId ?? args.input?.courseId, detail });
    return result;
  });
}
