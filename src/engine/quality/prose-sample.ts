import type { Keystroke } from "../keystrokes/types.js";
import {
  computeRareDigraphRate,
  createProbe,
  type Probe,
  type Profile,
  scoreProfiles,
  selectShortlist,
} from "../likelihood/index.js";
import { SHORTLIST_SIZE } from "./parameters.js";

/** Prose prepared for scoring. It caches each profile's raw score, which many claims can then share. */
export class ProseSample {
  readonly probe: Probe;
  readonly rareDigraphRate: number;
  private readonly rawScores = new Map<Profile, number>();
  private readonly shortlists = new Map<readonly Profile[], number[]>();

  constructor(readonly keystrokes: readonly Keystroke[]) {
    this.probe = createProbe(keystrokes);
    this.rareDigraphRate = computeRareDigraphRate(this.probe);
  }

  get length(): number {
    return this.keystrokes.length;
  }

  /** Returns the indices of the profiles with the best approximate scores: at least `minCount`, or all of them. */
  shortlistProfiles(profiles: readonly Profile[], minCount = 0): number[] {
    const { keystrokeBudget, min, max } = SHORTLIST_SIZE;
    const count = Math.max(minCount, min, Math.min(max, Math.round(keystrokeBudget / this.length)));
    if (profiles.length <= count) return [...profiles.keys()];
    let shortlist = this.shortlists.get(profiles);
    if (shortlist?.length !== count) {
      shortlist = selectShortlist(this.probe, profiles, count);
      this.shortlists.set(profiles, shortlist);
    }
    return shortlist;
  }

  /** Returns the likelihood method's raw scores, in the order of `profiles`. */
  computeRawScores(profiles: readonly Profile[]): number[] {
    const uncached = profiles.filter((profile) => !this.rawScores.has(profile));
    if (uncached.length > 0) {
      scoreProfiles(this.probe, uncached).forEach((score, index) => this.rawScores.set(uncached[index], score));
    }
    return profiles.map((profile) => this.rawScores.get(profile) ?? NaN);
  }
}
