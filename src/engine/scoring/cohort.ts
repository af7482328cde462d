import type { Profile } from "../likelihood/index.js";
import type { ProseSample } from "../quality/prose-sample.js";
import { COHORT_SIZE } from "./parameters.js";

/** The other enrolled users that a claim is scored against. */
export interface Cohort {
  /** Selected independently of the probe, so their scores show how well it fits an arbitrary user. */
  members: readonly Profile[];
  /** `members`, and those of the rest of the gallery that are nearest to the probe. */
  compared: readonly Profile[];
  /** The number of other users in the gallery. Those not in `compared` are taken to have a likelihood ratio of 0. */
  gallerySize: number;
}

export const EMPTY_COHORT: Cohort = { members: [], compared: [], gallerySize: 0 };

/** The first `COHORT_SIZE` profiles of `gallery` become the members. `claimed` is skipped if `gallery` holds it. */
export function selectCohort(prose: ProseSample, claimed: Profile | null, gallery: readonly Profile[]): Cohort {
  if (claimed === null) return EMPTY_COHORT;
  const isOtherUser = (profile: Profile): boolean => profile !== claimed;
  const gallerySize = gallery.length - Number(gallery.includes(claimed));
  const members = gallery
    .slice(0, COHORT_SIZE + 1)
    .filter(isOtherUser)
    .slice(0, COHORT_SIZE);
  if (gallerySize === members.length) return { members, compared: members, gallerySize };

  const nearest = prose.shortlistProfiles(gallery).map((index) => gallery[index]);
  return { members, compared: [...new Set([...members, ...nearest.filter(isOtherUser)])], gallerySize };
}
