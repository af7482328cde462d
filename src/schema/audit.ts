import { ArgsType, Field, ID, InputType, ObjectType } from "type-graphql";
import type { AuditAction } from "../services/privacy/audit-log.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { definePageType, PageArgs } from "./lists.js";

const AuditActionEnum = defineEnum<AuditAction>("AuditAction", "The kind of action that an audit entry records.", {
  VIEWED_RESULT: "Viewed a verdict.",
  VIEWED_TEXT: "Viewed data that reveals typed text.",
  IDENTIFIED: "Asked who typed something.",
  DECIDED: "Recorded a reviewer's decision.",
  ENROLLED: "Enrolled a session.",
  UNENROLLED: "Removed a session from a profile.",
  CONSENTED: "Recorded a user's consent.",
  WITHDREW: "Recorded a user's refusal or withdrawal.",
  EXPORTED: "Exported data.",
  ERASED: "Erased a session, a user, a course or coursework.",
  CONFIGURED: "Changed a setting, key, role, roster or assignment, or created a link. `detail` names the mutation.",
  SIGNED_IN: "Signed in as a staff member.",
  REPLIED: "Replied to a released finding.",
});

@InputType({ description: "Filters the audit log. Every condition given must hold." })
export class AuditFilter {
  @Field(() => ID, { nullable: true, description: "Entries of actions by this key or person." })
  actorId?: string | null;

  @Field(() => AuditActionEnum, { nullable: true, description: "Entries of this action." })
  action?: AuditAction | null;

  @Field(() => ID, { nullable: true, description: "Entries about this user." })
  userId?: string | null;

  @Field(() => ID, { nullable: true, description: "Entries about this session." })
  sessionId?: string | null;

  @Field(() => ID, { nullable: true, description: "Entries about this course." })
  courseId?: string | null;
}

@ArgsType()
export class AuditLogArgs extends PageArgs {
  @Field(() => AuditFilter, { nullable: true, description: "Filters the entries." })
  filter?: AuditFilter | null;
}

@RequireScope("ADMIN")
@ObjectType({
  description:
    "An entry in the audit log. It can't be changed or removed, but erasing a user replaces their IDs with pseudonyms.",
})
export class AuditEntry {
  @Field(() => Date, { description: "When the action happened." })
  at!: Date;

  @Field(() => ID, { description: "The key or person who did it." })
  actorId!: string;

  @Field(() => String, { description: "Their name at the time." })
  actorName!: string;

  @Field(() => AuditActionEnum, { description: "What they did." })
  action!: AuditAction;

  @Field(() => ID, { nullable: true, description: "The user concerned." })
  userId!: string | null;

  @Field(() => ID, { nullable: true, description: "The session concerned." })
  sessionId!: string | null;

  @Field(() => ID, { nullable: true, description: "The course concerned." })
  courseId!: string | null;

  @Field(() => String, { nullable: true, description: "Further details. Never contains typed text." })
  detail!: string | null;
}

export const AuditPage = definePageType(AuditEntry);
