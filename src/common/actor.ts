import { ApiError } from "./errors.js";

export const SCOPES = ["RECORD", "INGEST", "ENROLL", "VERIFY", "IDENTIFY", "READ_TEXT", "REVIEW", "ADMIN"] as const;
export type Scope = (typeof SCOPES)[number];

/** The external IDs of the one course, user or session that a caller may access. Null means no restriction. */
export interface Confinement {
  onlyCourse: string | null;
  onlyUser: string | null;
  onlySession: string | null;
  /** If it has any names, only the members of those groups of `onlyCourse` are accessible. */
  onlyGroups?: readonly string[];
}

export const UNCONFINED: Confinement = { onlyCourse: null, onlyUser: null, onlySession: null };

/** The identity and permissions under which a service runs. Every kind of credential resolves to an actor. */
export interface Actor extends Confinement {
  id: string;
  name: string;
  institutionId: number;
  scopes: readonly Scope[];
  /** True for a token whose parent is confined to a course and not to a user, and so chose the token's `onlyUser`. */
  hasCourseLevelParent?: boolean;
}

export function isConfined({ onlyCourse, onlyUser, onlySession }: Confinement): boolean {
  return (onlyCourse ?? onlyUser ?? onlySession) !== null;
}

export function isConfinedToGroups({ onlyGroups = [] }: Confinement): boolean {
  return onlyGroups.length > 0;
}

/** Throws FORBIDDEN if `actor` sees only a part of a course. `action` is the subject of the error message. */
export function requireWholeCourse(actor: Actor, action: string): void {
  if ((actor.onlyUser ?? actor.onlySession) === null && !isConfinedToGroups(actor)) return;
  throw new ApiError("FORBIDDEN", `${action} affects the whole course, and you have access to only a part of it.`);
}

/**
 * True if the actor's authority is that of a course. It can name any user ID, so naming one grants no access to that
 * user. In contrast, an actor that an administrator or a platform confined to a user acts for that user.
 */
export function isCourseLevel({ onlyCourse, onlyUser, hasCourseLevelParent = false }: Actor): boolean {
  return onlyCourse !== null && (onlyUser === null || hasCourseLevelParent);
}

/** Throws FORBIDDEN unless `actor` has one of `acceptedScopes`. `action` is the subject of the error message. */
export function requireScope(actor: Actor, acceptedScopes: readonly Scope[], action: string): void {
  if (acceptedScopes.some((scope) => actor.scopes.includes(scope))) return;
  throw new ApiError("FORBIDDEN", `${action} needs the scope ${acceptedScopes.join(" or ")}.`);
}
