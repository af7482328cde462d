import { Field, ID, InputType, ObjectType } from "type-graphql";
import type { RoleKind } from "../services/staff/staff.js";
import { AllowAnyScope, RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";

const RoleKindEnum = defineEnum<RoleKind>("RoleKind", "A set of scopes for a staff member.", {
  ADMIN: "Every scope, in the whole institution.",
  TEACHER: "VERIFY, IDENTIFY, READ_TEXT, REVIEW and ENROLL.",
  ANALYST: "VERIFY, IDENTIFY and READ_TEXT, so they change nothing.",
});

@AllowAnyScope()
@ObjectType({ description: "What a staff member may do, and where." })
export class Role {
  @Field(() => ID, { description: "Send it in the header `Keywitness-Role` to act in this role." })
  id!: string;

  @Field(() => RoleKindEnum, { name: "kind", nullable: false, description: "Its scopes." })
  roleKind!: RoleKind | null;

  @Field(() => ID, { nullable: true, name: "courseId", description: "Null for the whole institution." })
  onlyCourse!: string | null;

  @Field(() => [String], { name: "groups", description: "Empty for the whole course." })
  onlyGroups!: string[];
}

@InputType({ description: "A new role." })
export class RoleInput {
  @Field(() => RoleKindEnum, { description: "Its scopes." })
  kind!: RoleKind;

  @Field(() => ID, { nullable: true, description: "Restricts it to one course. Default: the whole institution." })
  courseId?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "Restricts it to these groups of the course. It then lacks IDENTIFY.",
  })
  groups?: string[] | null;
}

@RequireScope("ADMIN")
@ObjectType({ description: "A person who signs in by OpenID Connect or with a password." })
export class StaffMember {
  @Field(() => ID, { description: "Their ID as an actor." })
  id!: string;

  @Field(() => String, { description: "Their name." })
  name!: string;

  @Field(() => String, { description: "Their email address, in lower case." })
  email!: string;

  @Field(() => Date, { nullable: true, description: "When they last signed in." })
  lastSignInAt!: Date | null;
}

@InputType({ description: "A new staff member." })
export class StaffMemberInput {
  @Field(() => String, { description: "Their name, until an identity provider gives one." })
  name!: string;

  @Field(() => String, {
    description: "The address by which the identity provider knows them, or with which they will sign in.",
  })
  email!: string;

  @Field(() => RoleInput, { description: "Their first role." })
  role!: RoleInput;
}

@RequireScope("ADMIN")
@ObjectType({ description: "A single-use link at which a staff member chooses a password." })
export class StaffInvitation {
  @Field(() => String, { description: "Only its path, if KEYWITNESS_PUBLIC_URL is not set." })
  url!: string;

  @Field(() => Date, { description: "When it expires, if unused." })
  expiresAt!: Date;
}

@RequireScope("ADMIN")
@ObjectType({ description: "The OpenID Connect provider at which staff sign in." })
export class IdentityProvider {
  @Field(() => String, { description: "The name on the sign-in page." })
  name!: string;

  @Field(() => String, { description: "Its issuer URL." })
  issuer!: string;

  @Field(() => String, { description: "The ID that it gave Keywitness." })
  clientId!: string;
}

@InputType({ description: "An OpenID Connect provider. Its redirect URI is `PUBLIC_URL/sign-in/callback`." })
export class IdentityProviderInput {
  @Field(() => String, { description: "The name on the sign-in page." })
  name!: string;

  @Field(() => String, { description: "Its issuer URL." })
  issuer!: string;

  @Field(() => String, { description: "The ID that it gave Keywitness." })
  clientId!: string;

  @Field(() => String, { description: "The secret that it gave Keywitness. It can't be retrieved again." })
  clientSecret!: string;
}
