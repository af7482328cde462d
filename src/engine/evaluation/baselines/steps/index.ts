import type { Detector } from "../detectors/detector.js";
import { applyFilterSelection } from "./filter-selection.js";
import { replaceIqrOutliers } from "./iqr-outliers.js";
import { applyLogNormalization } from "./log-normal.js";
import type { Step } from "./step.js";
import { createOutlierThresholdStep } from "./threshold-outliers.js";
import { selectTimingsByCluster } from "./user-groups.js";
import { applyWrapperSelection } from "./wrapper-selection.js";

/** In execution order. The outlier thresholds are in ms, so they precede `log-normal`, which changes the unit. */
export const STEPS = {
  "outliers-500": createOutlierThresholdStep(500),
  "outliers-750": createOutlierThresholdStep(750),
  "outliers-iqr": replaceIqrOutliers,
  "log-normal": applyLogNormalization,
  filter: applyFilterSelection,
  wrapper: applyWrapperSelection,
  groups: selectTimingsByCluster,
} satisfies Record<string, Step>;

export type StepName = keyof typeof STEPS;

export function applySteps(detector: Detector, names: readonly StepName[]): Detector {
  return (Object.keys(STEPS) as StepName[])
    .filter((name) => names.includes(name))
    .reduceRight((inner, name) => STEPS[name](inner), detector);
}
