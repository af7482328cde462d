import { randomInt } from "node:crypto";
import { createSeededRandom } from "../../engine/math/random.js";
import { isChallengeAnswered, selectChallengeWords } from "../../engine/monitoring/challenge.js";
import type { SessionExtent } from "../../store/repositories/batches.js";
import type { TaskContext } from "../task-context.js";

/** Null if the user has no profile. */
export async function generateChallengeText(context: TaskContext, userId: number): Promise<string | null> {
  const profile = await context.profiles.findUserProfile(userId);
  return profile?.model ? selectChallengeWords(profile.model, createSeededRandom(randomInt(2 ** 31))) : null;
}

/** True if the session's keystrokes spell `text`. */
export async function checkChallengeText(
  context: TaskContext,
  { session, text }: { session: SessionExtent; text: string },
): Promise<boolean> {
  return isChallengeAnswered((await context.loadRecording(session)).typing.keystrokes, text);
}
