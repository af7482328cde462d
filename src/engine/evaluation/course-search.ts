import type { Typing } from "../keystrokes/types.js";
import { findSharedTypists } from "../monitoring/shared-typists.js";
import { extractSamples, type SessionSample, type UserSample } from "../monitoring/typist-samples.js";
import { assessSubmittedTyping } from "../submitted-typing.js";

/** One session of a simulated course. */
export interface Work {
  typing: Typing;
  /** The index in `Study.people` of the person who typed it. */
  typist: number;
  /** Identifies the student who submitted it. */
  userId: number;
  isMismatch?: boolean;
}

/** Runs the server's search for shared typists on simulated courses. Each session is fitted and scored only once. */
export class CourseSearch {
  private readonly samples = new Map<Typing, SessionSample[]>();

  findGroups(works: readonly Work[]): Work[][] {
    const samples = works.flatMap((work): (UserSample & { work: Work })[] => {
      const { typing, userId, isMismatch = false } = work;
      return this.getSamples(typing).map((sample) => ({ ...sample, userId, isMismatch, work }));
    });
    const search = findSharedTypists(samples);
    let step = search.next();
    while (!step.done) step = search.next();
    return step.value.map((group) => group.map(({ work }) => work));
  }

  private getSamples(typing: Typing): SessionSample[] {
    const samples = this.samples.get(typing) ?? extractSamples(assessSubmittedTyping({ typing }).probe, []);
    this.samples.set(typing, samples);
    return samples;
  }
}
