import { Field, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Scope } from "../common/actor.js";
import { AllowAnyScope, RequireScope } from "./access.js";
import { ScopeEnum } from "./enums.js";

@InputType({ description: "The permissions and restrictions of a new key." })
export class ApiKeyInput {
  @Field(() => String, { description: "The person or system that will use the key. Enrollments record this name." })
  name!: string;

  @Field(() => [ScopeEnum], { description: "What it may do." })
  scopes!: Scope[];

  @Field(() => ID, { nullable: true, description: "Restricts the key to one course's members and sessions." })
  courseId?: string | null;

  @Field(() => [String], {
    nullable: true,
    description:
      "Restricts the key to these groups of `courseId`. It can then have only VERIFY, READ_TEXT, REVIEW and ENROLL.",
  })
  groups?: string[] | null;

  @Field(() => ID, { nullable: true, description: "Restricts the key to one user." })
  userId?: string | null;

  @Field(() => ID, { nullable: true, description: "Restricts the key to one session." })
  sessionId?: string | null;

  @Field(() => Date, { nullable: true, description: "When the key expires. Default: never." })
  expiresAt?: Date | null;
}

@AllowAnyScope()
@ObjectType({ description: "A named caller within an institution." })
export class Actor {
  @Field(() => ID, { description: "The caller's ID. It isn't secret." })
  id!: string;

  @Field(() => String, { description: "The name of the person or system." })
  name!: string;

  @Field(() => [ScopeEnum], { description: "What it may do." })
  scopes!: readonly Scope[];

  @Field(() => ID, { name: "courseId", nullable: true, description: "The course that it is restricted to." })
  onlyCourse!: string | null;

  @Field(() => [String], { name: "groups", description: "The groups of that course that it is restricted to, if any." })
  onlyGroups?: readonly string[];

  @Field(() => ID, { name: "userId", nullable: true, description: "The user that it is restricted to." })
  onlyUser!: string | null;

  @Field(() => ID, { name: "sessionId", nullable: true, description: "The session that it is restricted to." })
  onlySession!: string | null;
}

@RequireScope("ADMIN")
@ObjectType({ description: "An API key. Only a hash of its secret is stored." })
export class ApiKey extends Actor {
  @Field(() => Date, { description: "When it was created." })
  createdAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it expires." })
  expiresAt!: Date | null;

  @Field(() => Date, { nullable: true, description: "When it was revoked." })
  revokedAt!: Date | null;
}

@RequireScope("ADMIN")
@ObjectType({ description: "A newly created key." })
export class IssuedKey {
  @Field(() => String, { description: "The bearer token. It can't be retrieved again." })
  secret!: string;

  @Field(() => ApiKey, { description: "The key's settings." })
  key!: ApiKey;
}

@InputType({ description: "The restrictions of a new recorder token." })
export class RecorderTokenInput {
  @Field(() => ID, { description: "The only session that the token may send events to." })
  sessionId!: string;

  @Field(() => ID, { description: "The user that the session belongs to." })
  userId!: string;

  @Field(() => ID, { nullable: true, description: "The session's course. The recorder can't specify a different one." })
  courseId?: string | null;

  @Field(() => Int, { defaultValue: 14_400, description: "Seconds until the token expires, at most 86400." })
  lifetimeSeconds!: number;
}

@RequireScope("INGEST")
@ObjectType({ description: "The credential that a page passes to the recorder instead of an API key." })
export class RecorderToken {
  @Field(() => String, { description: "The bearer token." })
  token!: string;

  @Field(() => Date, {
    description: "When the token expires. It stops working earlier if the key that created it does.",
  })
  expiresAt!: Date;
}
