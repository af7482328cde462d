// Each trial records a temporary user, in a course that is separate from real courses.
export const TRIAL_COURSE_ID = "try-it";
const TRIAL_ID_PREFIX = "try-it-";

export function generateRandomName(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** The prefix ensures that values from the URL can never name a real student or session. */
export function buildTrialId(...names: string[]): string {
  return TRIAL_ID_PREFIX + names.join("-");
}

export function isTrialId(id: string): boolean {
  return id.startsWith(TRIAL_ID_PREFIX);
}
