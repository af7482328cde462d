import { type Actor, isConfinedToGroups, requireWholeCourse } from "../../common/actor.js";
import type { CourseRecord } from "../../store/records.js";
import { updateCourse } from "../../store/repositories/courses.js";
import type { App } from "../app.js";
import { getCourse } from "../queries/lookup.js";

/** Applies only to sessions that are closed after this call. */
export async function setAutoEnroll(
  app: App,
  actor: Actor,
  courseId: string,
  autoEnroll: boolean,
): Promise<CourseRecord> {
  if (isConfinedToGroups(actor)) requireWholeCourse(actor, "`setAutoEnroll`");
  const { id } = await getCourse(app, actor, courseId);
  return updateCourse(app.db, id, { autoEnroll });
}
