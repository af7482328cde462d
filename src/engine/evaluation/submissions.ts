import { group, groups } from "d3-array";
import type { Typing } from "../keystrokes/types.js";
import { createSeededRandom } from "../math/random.js";
import type { SchoolClass } from "./classes.js";
import type { Fold } from "./folds.js";
import { type ProbeLength, splitIntoWindows } from "./samples.js";

/** One probe, and the users of one class that it is claimed to be from. */
export interface Submission<Model> {
  typist: number;
  probe: Typing;
  /** The class's users, as indices into `Study.people`, and their models. */
  enrolled: number[];
  models: Model[];
  /** Indices into `models`. */
  claims: number[];
}

/** A claim that a probe by `typist` is from the user `enrolled[modelIndex]`. */
interface Claim {
  typist: number;
  enrolled: number[];
  modelIndex: number;
}

const SEED = 1;

/**
 * Claims each probe as its typist, and as the members of the classes in which the typist is an impostor: all of them,
 * or a random subset of `maxImpostorClaimCount`. The submissions of one probe are consecutive.
 */
export function buildSubmissions<Model>(
  folds: readonly Fold<Model>[],
  classes: readonly SchoolClass[],
  length: ProbeLength,
  maxImpostorClaimCount = Infinity,
): Submission<Model>[] {
  const random = createSeededRandom(SEED);
  const impostorClaimsByTypist = group(classes.flatMap(listImpostorClaims), ({ typist }) => typist);

  return folds.flatMap((fold) =>
    classes.flatMap(listGenuineClaims).flatMap((genuineClaim) => {
      const session = fold.testSessions[genuineClaim.typist];
      return (session ? splitIntoWindows(session, length) : []).flatMap((probe) => {
        const impostorClaims = random
          .shuffle(impostorClaimsByTypist.get(genuineClaim.typist) ?? [])
          .slice(0, maxImpostorClaimCount);
        return groupClaimsByClass(probe, [genuineClaim, ...impostorClaims], fold);
      });
    }),
  );
}

function listGenuineClaims({ enrolled, members }: SchoolClass): Claim[] {
  return members.map((typist, modelIndex) => ({ typist, enrolled, modelIndex }));
}

function listImpostorClaims({ enrolled, members, impostors }: SchoolClass): Claim[] {
  return impostors.flatMap((typist) => members.map((_, modelIndex) => ({ typist, enrolled, modelIndex })));
}

/** Returns one submission per class that occurs in `claims`. */
function groupClaimsByClass<Model>(
  probe: Typing,
  claims: readonly Claim[],
  { models }: Fold<Model>,
): Submission<Model>[] {
  return groups(claims, ({ enrolled }) => enrolled).map(([enrolled, classClaims]) => ({
    typist: classClaims[0].typist,
    probe,
    enrolled,
    models: enrolled.map((person) => models[person]),
    claims: classClaims.map(({ modelIndex }) => modelIndex),
  }));
}
