import type { VNode } from "preact";
import { getDisplayName, type NamedEntity } from "../messages/format.js";
import { buildHref } from "../shell/route.js";

export function StudentLink({ user }: { user: NamedEntity }): VNode {
  return (
    <a dir="auto" href={buildHref("students", user.id)}>
      {getDisplayName(user)}
    </a>
  );
}

export function CourseLink({ course }: { course: NamedEntity }): VNode {
  return (
    <a dir="auto" href={buildHref("courses", course.id)}>
      {getDisplayName(course)}
    </a>
  );
}

export function SessionLink({ id, title }: { id: string; title?: string | null }): VNode {
  return (
    <a dir="auto" href={buildHref("sessions", id)}>
      {title ?? id}
    </a>
  );
}
