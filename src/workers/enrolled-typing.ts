import type { Typing } from "../engine/keystrokes/types.js";
import { MAX_ENROLLED_KEYSTROKE_COUNT } from "../engine/likelihood/index.js";
import { selectEnrollableKeystrokes } from "../engine/quality/enrollment-fitness.js";
import type { Database } from "../store/database/handle.js";
import { type EnrolledSession, listEnrolledSessions } from "../store/repositories/profiles.js";
import { loadRecordings } from "./recordings.js";

/** With `MAX_ENROLLED_KEYSTROKE_COUNT`, this bounds the cost of fitting a profile for a user with many sessions. */
const MAX_SESSION_COUNT = 200;
const EVENTS_PER_KEYSTROKE = 2;

export interface EnrolledTyping extends EnrolledSession {
  /** Only the keystrokes that can be enrolled. */
  typing: Typing;
}

/** Removes and returns the shortest prefix of `sessions` estimated to contain `keystrokeCount` keystrokes. */
function takeSessions(sessions: EnrolledSession[], keystrokeCount: number): EnrolledSession[] {
  const targetEventCount = keystrokeCount * EVENTS_PER_KEYSTROKE;
  let totalEventCount = 0;
  const lastIndex = sessions.findIndex(({ eventCount }) => (totalEventCount += eventCount) >= targetEventCount);
  return sessions.splice(0, lastIndex < 0 ? sessions.length : lastIndex + 1);
}

/** The training data for a user's profile: the enrolled sessions that have enrollable keystrokes, newest first. */
export async function loadEnrolledTyping(
  db: Database,
  userId: number,
  excludedSessionId?: number,
): Promise<EnrolledTyping[]> {
  const enrolledSessions = await listEnrolledSessions(db, userId, MAX_SESSION_COUNT + 1);
  const pendingSessions = enrolledSessions.filter(({ id }) => id !== excludedSessionId).slice(0, MAX_SESSION_COUNT);
  const selected: EnrolledTyping[] = [];
  let remainingKeystrokeCount = MAX_ENROLLED_KEYSTROKE_COUNT;
  while (remainingKeystrokeCount > 0 && pendingSessions.length > 0) {
    const sessions = takeSessions(pendingSessions, remainingKeystrokeCount);
    for (const [index, { typing }] of (await loadRecordings(db, sessions)).entries()) {
      if (remainingKeystrokeCount <= 0) break;
      const keystrokes = selectEnrollableKeystrokes(typing);
      if (keystrokes.length === 0) continue;
      selected.push({ ...sessions[index], typing: { ...typing, keystrokes } });
      remainingKeystrokeCount -= keystrokes.length;
    }
  }
  return selected;
}
