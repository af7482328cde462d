import type { Actor } from "../../common/actor.js";
import { LIMITS } from "../../common/limits.js";
import { checkGroupNames, checkId, checkLabel, checkLimit } from "../../common/validation.js";
import { runTransaction } from "../../store/database/handle.js";
import type { CourseRecord } from "../../store/records.js";
import { findOrCreateCourse, updateCourse } from "../../store/repositories/courses.js";
import {
  clearGuestFlag,
  listGuestSessionsOfMembers,
  listRosterMembers,
  replaceRosterMemberships,
  type RosterMember,
  setMemberGroups,
  upsertRosterUsers,
} from "../../store/repositories/rosters.js";
import type { App } from "../app.js";
import { changeEnrollment } from "../enrollment/profile-updates.js";

export interface Roster {
  courseId: string;
  name?: string | null;
  members: readonly { userId: string; name?: string | null; groups?: readonly string[] | null }[];
}

function checkRoster({ courseId, name, members }: Roster): void {
  checkId("courseId", courseId);
  checkLabel("name", name);
  checkLimit("The roster", members.length, LIMITS.rosterSize, "members");
  members.forEach((member, index) => {
    checkId(`members[${index}].userId`, member.userId);
    checkLabel(`members[${index}].name`, member.name);
    checkGroupNames(`members[${index}].groups`, member.groups ?? []);
  });
}

/**
 * Sets the course's members to `roster.members` plus the users who have a session in it. A null or undefined name
 * or list of groups leaves the stored one unchanged.
 */
export async function syncRoster(app: App, { institutionId }: Actor, roster: Roster): Promise<CourseRecord> {
  checkRoster(roster);
  const namesByUserId = new Map(roster.members.map(({ userId, name }) => [userId, name ?? null]));
  const course = await runTransaction(app.db, async (transaction) => {
    await upsertRosterUsers(transaction, institutionId, namesByUserId);
    const courseId = await findOrCreateCourse(transaction, { institutionId, externalId: roster.courseId });
    await replaceRosterMemberships(transaction, institutionId, courseId, [...namesByUserId.keys()]);
    await setMemberGroups(
      transaction,
      courseId,
      roster.members.flatMap(({ userId, groups }) => (groups ? [{ userId, groups }] : [])),
    );
    return updateCourse(transaction, courseId, { name: roster.name ?? undefined });
  });
  await convertGuestSessions(app, course.id);
  return course;
}

export function listRoster({ db }: App, course: CourseRecord): Promise<RosterMember[]> {
  return listRosterMembers(db, course.id);
}

/**
 * Makes the guest sessions of the course's members ordinary sessions. Their user's enrollment then applies to them,
 * which outdates their results and trust as a change of enrollment does.
 */
async function convertGuestSessions(app: App, courseId: number): Promise<void> {
  for (const session of await listGuestSessionsOfMembers(app.db, courseId)) {
    await changeEnrollment(app, session, (transaction) => clearGuestFlag(transaction, session.id));
  }
}
