import { createRequire } from "node:module";
import { Matrix } from "ml-matrix";
import { createSeededRandom } from "../../../math/random.js";
import type { Timings } from "../../../phrase/timings.js";
import { buildNegativeSamples } from "./negative-samples.js";
import type { Scorer, TrainingSet } from "./detector.js";
import { createStandardizer } from "./standardize.js";

interface Network {
  /** The layers, after `buildNetwork`. */
  model: { W: Matrix }[];
  buildNetwork(inputCount: number, outputCount: number): void;
  train(rows: number[][], labels: number[]): void;
  /** For each row, the probability of each label, in order of first occurrence in the training labels. */
  propagate(rows: Matrix): Matrix;
}

type NetworkClass = new (options: { hiddenLayers: number[]; iterations: number; learningRate: number }) => Network;

/** Small enough to train in a tenth of a second. */
const HIDDEN_UNIT_COUNT = 6;
const EPOCH_COUNT = 40;
const LEARNING_RATE = 0.5;
const LABELS = { genuine: 0, impostor: 1 };
const SEED = 1;

/** A perceptron with one hidden layer, trained to separate the genuine samples from the negative samples. */
export function trainNeuralNetwork(training: TrainingSet): Scorer {
  const { genuine } = training;
  const standardize = createStandardizer(genuine);
  // Impostors deviate in both directions. So few hidden units learn that only if |z| is an input as well as z.
  const toInputs = (timings: Timings): number[] =>
    standardize(timings).flatMap((z) => [Math.asinh(z), Math.asinh(Math.abs(z)) - 1]);
  const rows = [...genuine, ...buildNegativeSamples(training)].map(toInputs);
  if (rows[0].length === 0) return () => 0;

  // ml-fnn sums the gradient over the rows instead of averaging it.
  const learningRate = LEARNING_RATE / rows.length;
  const FeedForwardNetwork = loadNetworkClass();
  const network = new FeedForwardNetwork({ hiddenLayers: [HIDDEN_UNIT_COUNT], iterations: EPOCH_COUNT, learningRate });
  network.buildNetwork(rows[0].length, Object.keys(LABELS).length);
  seedWeights(network);
  network.train(
    rows,
    rows.map((_, index) => (index < genuine.length ? LABELS.genuine : LABELS.impostor)),
  );
  return (probe) => {
    const probabilities = network.propagate(Matrix.rowVector(toInputs(probe)));
    return Math.log(probabilities.get(0, LABELS.genuine) / probabilities.get(0, LABELS.impostor));
  };
}

/**
 * ml-fnn has had no release since 2019, but the alternatives depend on a native build (brain.js) or are far too large
 * for one baseline (TensorFlow.js). It is loaded on first use, so that the server never loads it.
 */
function loadNetworkClass(): NetworkClass {
  return createRequire(import.meta.url)("ml-fnn");
}

/** ml-fnn initializes the weights with `Math.random`, which would make results differ between runs. */
function seedWeights(network: Network): void {
  const { drawNormal } = createSeededRandom(SEED);
  for (const layer of network.model) {
    const { rows, columns } = layer.W;
    layer.W = Matrix.rand(rows, columns, { random: drawNormal }).div(Math.sqrt(rows));
  }
}
