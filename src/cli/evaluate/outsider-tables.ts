import type { EnrolledOutsiderRow } from "../../engine/evaluation/protocols/enrolled-outsider.js";
import { buildTable, formatEstimate, type Presentation } from "./report.js";

export function presentEnrolledOutsider(rows: readonly EnrolledOutsiderRow[]): Presentation {
  const table = buildTable("Courses with one outsider, and honest courses", rows, [
    ["Sessions per student", (row) => row.sessionsPerStudent],
    ["Users", (row) => row.group],
    ["Course size", (row) => row.courseSize],
    ["Outsiders", (row) => row.outsiders],
    ["All three found", (row) => formatEstimate(row.found)],
    ["Two or more", (row) => formatEstimate(row.foundInPart)],
    ["An honest student too", (row) => formatEstimate(row.honestGrouped)],
    ["Honest courses with a group", (row) => `${row.falseGroupCourses} of ${row.honestCourses}`],
  ]);
  return { tables: [table] };
}
