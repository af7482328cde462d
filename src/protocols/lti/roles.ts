const MEMBERSHIP_URI = "http://purl.imsglobal.org/vocab/lis/v2/membership";

/**
 * True if `roles` holds the course role `roleName` as a full URI, as one of its sub-roles, or as the deprecated simple
 * name. Institution roles are ignored, since an instructor at the institution may be a student in this course.
 */
export function hasRole(roles: readonly string[], roleName: "Learner" | "Instructor" | "ContentDeveloper"): boolean {
  return roles.some(
    (role) =>
      role === roleName ||
      role === `${MEMBERSHIP_URI}#${roleName}` ||
      role.startsWith(`${MEMBERSHIP_URI}/${roleName}#`),
  );
}
