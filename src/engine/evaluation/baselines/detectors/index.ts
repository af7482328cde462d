import type { Detector } from "./detector.js";
import { trainGaussian } from "./gaussian.js";
import { trainNeuralNetwork } from "./neural-network.js";
import { trainScaledManhattan } from "./scaled-manhattan.js";
import { trainStudentT } from "./student-t.js";
import { trainSvm } from "./svm.js";

export const DETECTORS = {
  "student-t": trainStudentT,
  "scaled-manhattan": trainScaledManhattan,
  gaussian: trainGaussian,
  svm: trainSvm,
  "neural-network": trainNeuralNetwork,
} satisfies Record<string, Detector>;

export type DetectorName = keyof typeof DETECTORS;

/** The detector that the server uses. */
export const DEFAULT_DETECTOR = "student-t" satisfies DetectorName;
