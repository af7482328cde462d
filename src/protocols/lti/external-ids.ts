// Keywitness's external IDs for a platform's users and courses.
import { checkId } from "../../common/validation.js";

/** Percent-encodes `%` and `|` in each part, so that different `parts` never give the same ID. */
function joinIdParts(parameterName: string, parts: string[]): string {
  const id = parts.map((part) => part.replace(/[%|]/g, encodeURIComponent)).join("|");
  checkId(parameterName, id);
  return id;
}

export function formatUserId(issuer: string, subject: string): string {
  return joinIdParts("The user's ID", [issuer, subject]);
}

export function formatCourseId(issuer: string, deploymentId: string, contextId: string): string {
  return joinIdParts("The course's ID", [issuer, deploymentId, contextId]);
}
