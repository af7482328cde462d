// Lookups by external ID. A row that isn't visible to the actor is treated as missing: `find…` returns null for it,
// and `get…` throws NOT_FOUND.
import type { Actor } from "../../common/actor.js";
import { createNotFoundError } from "../../common/errors.js";
import { checkLabel } from "../../common/validation.js";
import type { CourseRecord, SessionRecord, UserRecord } from "../../store/records.js";
import { findVisibleCourse, findVisibleSession, findVisibleUser } from "../../store/repositories/lookups.js";
import type { App } from "../app.js";

export async function findSession({ db }: App, actor: Actor, externalId: string): Promise<SessionRecord | null> {
  checkLabel("The session ID", externalId);
  return findVisibleSession(db, actor, externalId);
}

/** Returns null unless the session's user has the external ID `userId`. That user need not be visible to the actor. */
export async function findSessionOfUser(
  app: App,
  actor: Actor,
  sessionId: string,
  userId: string,
): Promise<SessionRecord | null> {
  checkLabel("The user ID", userId);
  return (actor.onlyUser ?? userId) === userId ? findSession(app, { ...actor, onlyUser: userId }, sessionId) : null;
}

export async function findUser({ db }: App, actor: Actor, externalId: string): Promise<UserRecord | null> {
  checkLabel("The user ID", externalId);
  return findVisibleUser(db, actor, externalId);
}

export async function findCourse({ db }: App, actor: Actor, externalId: string): Promise<CourseRecord | null> {
  checkLabel("The course ID", externalId);
  return findVisibleCourse(db, actor, externalId);
}

export async function getSession(app: App, actor: Actor, externalId: string): Promise<SessionRecord> {
  const session = await findSession(app, actor, externalId);
  if (!session) throw createNotFoundError("session", externalId);
  return session;
}

export async function getUser(app: App, actor: Actor, externalId: string): Promise<UserRecord> {
  const user = await findUser(app, actor, externalId);
  if (!user) throw createNotFoundError("user", externalId);
  return user;
}

export async function getCourse(app: App, actor: Actor, externalId: string): Promise<CourseRecord> {
  const course = await findCourse(app, actor, externalId);
  if (!course) throw createNotFoundError("course", externalId);
  return course;
}
