import { group } from "d3-array";
import {
  computeEqualErrorRate,
  type ErrorCurve,
  prepareErrorCurve,
  findFrrAtFar,
  type ScoredTrial,
} from "./error-curve.js";
import {
  mergeWithWilsonInterval,
  type Estimate,
  type Resampler,
  type Trial,
  prepareWeightedMean,
} from "./resampling.js";

export interface VerificationMetrics {
  genuineTrials: number;
  impostorTrials: number;
  /** The equal error rate with one threshold for all users. */
  eer: Estimate;
  /** The mean of the users' equal error rates, each at that user's a posteriori threshold. */
  eerPerPerson: Estimate;
  frrAtFarOf1In100: Estimate;
  frrAtFarOf1In1000: Estimate;
  /** The detection error trade-off. */
  curve: ErrorCurve;
}

export function isGenuine({ typist, claimed }: Trial): boolean {
  return typist === claimed;
}

export function isImpostor(trial: Trial): boolean {
  return !isGenuine(trial);
}

/**
 * Computes the metrics over the probes typed by the users that pass `isIncluded`, and `eerPerPerson` over the claims
 * against those users. Null unless there are both genuine and impostor trials.
 */
export function computeVerificationMetrics(
  trials: readonly ScoredTrial[],
  isIncluded: (person: number) => boolean,
  resample: Resampler,
): VerificationMetrics | null {
  const includedTrials = trials.filter(({ typist }) => isIncluded(typist));
  const genuine = includedTrials.filter(isGenuine);
  const impostor = includedTrials.filter(isImpostor);
  const personalEers = computePersonalEers(trials.filter(({ claimed }) => isIncluded(claimed)));
  if (impostor.length === 0 || personalEers.length === 0) return null;

  const computeCurve = prepareErrorCurve(genuine, impostor);
  const computeMeanPersonalEer = prepareWeightedMean(personalEers, ({ eer }) => eer);
  const rates = resample((weights) => {
    const curve = computeCurve(weights);
    return {
      eer: computeEqualErrorRate(curve),
      eerPerPerson: computeMeanPersonalEer(weights),
      frrAtFarOf1In100: findFrrAtFar(curve, 1 / 100),
      frrAtFarOf1In1000: findFrrAtFar(curve, 1 / 1000),
    };
  });
  // There are fewer genuine trials than impostor trials, so their count limits the precision.
  const adjustInterval = (rate: Estimate): Estimate => mergeWithWilsonInterval(rate, genuine.length);
  return {
    genuineTrials: genuine.length,
    impostorTrials: impostor.length,
    eer: adjustInterval(rates.eer),
    eerPerPerson: adjustInterval(rates.eerPerPerson),
    frrAtFarOf1In100: adjustInterval(rates.frrAtFarOf1In100),
    frrAtFarOf1In1000: adjustInterval(rates.frrAtFarOf1In1000),
    curve: removeCollinearPoints(computeCurve()),
  };
}

function computePersonalEers(trials: readonly ScoredTrial[]): (Trial & { eer: number })[] {
  return [...group(trials, ({ claimed }) => claimed)]
    .map(([person, claims]) => {
      const curve = prepareErrorCurve(claims.filter(isGenuine), claims.filter(isImpostor))();
      return { typist: person, claimed: person, eer: computeEqualErrorRate(curve) };
    })
    .filter(({ eer }) => !Number.isNaN(eer));
}

/** Removes the interior points of each run with constant FAR. Most genuine scores exceed every impostor score. */
function removeCollinearPoints(curve: ErrorCurve): ErrorCurve {
  return curve.filter(({ far }, index) => far !== curve[index - 1]?.far || far !== curve[index + 1]?.far);
}
