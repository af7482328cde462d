import { createRequire } from "node:module";
import { sum } from "../../../math/statistics.js";
import { buildNegativeSamples } from "./negative-samples.js";
import type { Scorer, TrainingSet } from "./detector.js";
import { createStandardizer } from "./standardize.js";

interface LibSvm {
  new (options: { type: string; gamma: number; quiet: boolean }): {
    train(rows: number[][], labels: number[]): void;
    serializeModel(): string;
    getSVIndices(): number[];
    free(): void;
  };
  SVM_TYPES: { C_SVC: string; ONE_CLASS: string };
}

/** A support vector machine with a Gaussian kernel and LIBSVM's defaults. One-class if the cohort is empty. */
export function trainSvm(training: TrainingSet): Scorer {
  const { genuine, cohort } = training;
  const standardize = createStandardizer(genuine);
  const rows = [...genuine, ...(cohort.length > 0 ? buildNegativeSamples(training) : [])].map(standardize);
  if (rows[0].length === 0) return () => 0;
  const gamma = 1 / rows[0].length;

  const Svm = loadLibSvm();
  const type = cohort.length > 0 ? Svm.SVM_TYPES.C_SVC : Svm.SVM_TYPES.ONE_CLASS;
  const machine = new Svm({ type, gamma, quiet: true });
  machine.train(
    rows,
    rows.map((_, index) => (index < genuine.length ? 1 : -1)),
  );
  const supportVectors = machine.getSVIndices().map((index) => rows[index]);
  const { offset, coefficients } = parseModel(machine.serializeModel());
  machine.free();

  return (probe) => {
    const point = standardize(probe);
    const computeKernel = (vector: number[]): number => Math.exp(-gamma * computeSquaredDistance(vector, point));
    return sum(supportVectors.map((vector, index) => coefficients[index] * computeKernel(vector))) - offset;
  };
}

/**
 * libsvm-js has had no release since 2018, but the other npm packages with a one-class SVM are unmaintained too. It is
 * loaded on first use, so that the server never loads it. On loading, it adds an `unhandledRejection` listener that
 * exits the process without a message, which is removed here.
 */
function loadLibSvm(): LibSvm {
  const previousListeners = process.listeners("unhandledRejection");
  const libSvm: LibSvm = createRequire(import.meta.url)("libsvm-js/asm");
  for (const listener of process.listeners("unhandledRejection")) {
    if (!previousListeners.includes(listener)) process.off("unhandledRejection", listener);
  }
  return libSvm;
}

/**
 * libsvm-js predicts only a label, so the margin is computed from its serialized model: a header, then one support
 * vector per line.
 */
function parseModel(model: string): { offset: number; coefficients: number[] } {
  const [header, vectors] = model.trim().split("\nSV\n");
  return { offset: parseFloat(header.split("\nrho ")[1]), coefficients: vectors.split("\n").map(parseFloat) };
}

function computeSquaredDistance(first: readonly number[], second: readonly number[]): number {
  return first.reduce((total, value, index) => total + (value - second[index]) ** 2, 0);
}
