import { attributePassages, type Identification, identifyProbe } from "../../engine/scoring/identify.js";
import type { Passage } from "../../engine/types.js";
import type { SessionRecord } from "../../store/records.js";
import { type PackedProfileRefs, unpackProfileRefs } from "../../store/repositories/profiles.js";
import { filterFittedProfiles } from "../caches/profile-cache.js";
import { loadSubmittedProbe } from "../submitted-probe.js";
import type { TaskContext } from "../task-context.js";

interface GalleryQuery {
  session: SessionRecord;
  profiles: PackedProfileRefs;
}

export interface Ranking {
  /** How many users were compared. It can exceed the length of `candidates`. */
  candidateCount: number;
  /** Best first. */
  candidates: { userId: number; score: number }[];
}

export type BestCandidate = Identification["best"];
export type Attribution = "ENROLLED_USER" | "NOBODY_ENROLLED" | "UNSURE";

export interface AttributedPassage extends Passage {
  attribution: Attribution;
  /** Null unless `attribution` is ENROLLED_USER. */
  userId: number | null;
}

export async function rankProfiles(
  context: TaskContext,
  { session, profiles, first }: GalleryQuery & { first: number },
): Promise<Ranking & { best: BestCandidate }> {
  const [probe, fitted] = await Promise.all([
    loadSubmittedProbe(context.db, session),
    context.profiles.getProfilesExcludingSession(session.id, unpackProfileRefs(profiles)),
  ]);
  const { userIds, models } = filterFittedProfiles(fitted);
  const { ranking, best } = identifyProbe(probe, models, first);
  return {
    candidateCount: models.length,
    candidates: ranking.map(({ index, score }) => ({ userId: userIds[index], score })),
    best,
  };
}

export async function attributeSessionPassages(
  context: TaskContext,
  { session, profiles, passages }: GalleryQuery & { passages: Passage[] },
): Promise<AttributedPassage[]> {
  const probe = await loadSubmittedProbe(context.db, session);
  const { userIds, models } = filterFittedProfiles(
    await context.profiles.getProfilesExcludingSession(session.id, unpackProfileRefs(profiles)),
  );
  return attributePassages(probe, passages, models).map((author, index) =>
    typeof author === "number"
      ? { ...passages[index], attribution: "ENROLLED_USER", userId: userIds[author] }
      : { ...passages[index], attribution: author, userId: null },
  );
}
