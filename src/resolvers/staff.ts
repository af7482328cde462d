import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { UNCONFINED } from "../common/actor.js";
import { AllowAnyScope, RequireScope } from "../schema/access.js";
import {
  IdentityProvider,
  IdentityProviderInput,
  Role,
  RoleInput,
  StaffInvitation,
  StaffMember,
  StaffMemberInput,
} from "../schema/staff.js";
import { findCourse } from "../services/queries/lookup.js";
import {
  getIdentityProvider,
  removeIdentityProvider,
  setIdentityProvider,
} from "../services/staff/identity-provider.js";
import { createStaffInvitation } from "../services/staff/passwords.js";
import {
  addStaffMember,
  grantRole,
  listOwnRoles,
  listStaff,
  removeStaffMember,
  revokeRole,
  type StaffWithRoles,
} from "../services/staff/staff.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

const STAFF_ID_OPTIONS = { description: "The staff member." };

function getStaffId({ id }: StaffMember): string {
  return id;
}

@Resolver(() => StaffMember)
export class StaffResolver {
  @RequireScope("ADMIN")
  @Query(() => [StaffMember], { description: "The institution's staff, in order of name." })
  staff(@Ctx() { app, actor }: Context): Promise<StaffMember[]> {
    return listStaff(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange(getStaffId)
  @Mutation(() => StaffMember, {
    description: "Adds a person who may sign in at the identity provider, or be invited.",
  })
  addStaffMember(
    @Arg("input", () => StaffMemberInput, { description: "The person." }) input: StaffMemberInput,
    @Ctx() { app, actor }: Context,
  ): Promise<StaffMember> {
    return addStaffMember(app, actor, input);
  }

  @RequireScope("ADMIN")
  @AuditChange(getStaffId)
  @Mutation(() => StaffMember, {
    description: "Removes a staff member and ends their sign-ins. Their decisions keep their name.",
  })
  removeStaffMember(
    @Arg("id", () => ID, STAFF_ID_OPTIONS) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<StaffMember> {
    return removeStaffMember(app, actor, id);
  }

  @RequireScope("ADMIN")
  @AuditChange(getStaffId)
  @Mutation(() => StaffMember, { description: "Gives a staff member another role. Safe to retry." })
  grantRole(
    @Arg("id", () => ID, STAFF_ID_OPTIONS) id: string,
    @Arg("input", () => RoleInput, { description: "The role." }) input: RoleInput,
    @Ctx() { app, actor }: Context,
  ): Promise<StaffMember> {
    return grantRole(app, actor, id, input);
  }

  @RequireScope("ADMIN")
  @AuditChange(getStaffId)
  @Mutation(() => StaffMember, { description: "Removes one of a staff member's roles, with immediate effect." })
  revokeRole(
    @Arg("id", () => ID, STAFF_ID_OPTIONS) id: string,
    @Arg("roleId", () => ID, { description: "The role." }) roleId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<StaffMember> {
    return revokeRole(app, actor, id, roleId);
  }

  @RequireScope("ADMIN")
  @AuditChange((_, { id }) => id)
  @Mutation(() => StaffInvitation, {
    description:
      "Creates a link at which a staff member chooses a password, or a new one. It replaces their earlier link.",
  })
  createStaffInvitation(
    @Arg("id", () => ID, STAFF_ID_OPTIONS) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<StaffInvitation> {
    return createStaffInvitation(app, actor, id);
  }

  @FieldResolver(() => [Role], { description: "Their roles, oldest first." })
  roles(@Root() { credentials }: StaffWithRoles): Role[] {
    return credentials;
  }
}

@Resolver(() => Role)
export class RoleResolver {
  @AllowAnyScope()
  @Query(() => [Role], { description: "Your own roles, oldest first. Empty unless you signed in as a staff member." })
  viewerRoles(@Ctx() { app, actor }: Context): Promise<Role[]> {
    return listOwnRoles(app, actor);
  }

  @FieldResolver(() => String, { nullable: true, description: "The name of its course, if that has one." })
  async courseName(@Root() { onlyCourse }: Role, @Ctx() { app, actor }: Context): Promise<string | null> {
    // A role is visible only to its holder and to administrators, who may both see its course.
    return onlyCourse && ((await findCourse(app, { ...actor, ...UNCONFINED }, onlyCourse))?.name ?? null);
  }

  @FieldResolver(() => Boolean, { description: "True if this request acts in it." })
  current(@Root() { id }: Role, @Ctx() { actor }: Context): boolean {
    return id === actor.roleId;
  }
}

@Resolver()
export class IdentityProviderResolver {
  @RequireScope("ADMIN")
  @Query(() => IdentityProvider, { nullable: true, description: "The institution's OpenID Connect provider." })
  identityProvider(@Ctx() { app, actor }: Context): Promise<IdentityProvider | null> {
    return getIdentityProvider(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => IdentityProvider, {
    description: "Sets the institution's OpenID Connect provider, after reading its metadata.",
  })
  setIdentityProvider(
    @Arg("input", () => IdentityProviderInput, { description: "The provider." }) input: IdentityProviderInput,
    @Ctx() { app, actor }: Context,
  ): Promise<IdentityProvider> {
    return setIdentityProvider(app, actor, input);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => Boolean, { description: "Removes the institution's OpenID Connect provider. False if it had none." })
  removeIdentityProvider(@Ctx() { app, actor }: Context): Promise<boolean> {
    return removeIdentityProvider(app, actor);
  }
}
