/** A nonuniform 8-bit quantizer. Its error, about 2%, is far below the uncertainty of the estimates that it stores. */
export interface Codebook {
  /** The decoded value of each byte. */
  values: Float64Array;
  quantize(numbers: Float64Array): Uint8Array;
}

/** The byte that encodes step 0. */
const ZERO_POINT = 128;

/** `toSteps` and `decodeSteps` must be inverse functions. Steps range from −128 to 127. */
function createCodebook(toSteps: (value: number) => number, decodeSteps: (steps: number) => number): Codebook {
  function quantize(numbers: Float64Array): Uint8Array {
    // Assigning to a Uint8ClampedArray rounds and clamps.
    const bytes = new Uint8ClampedArray(numbers.length);
    for (let index = 0; index < numbers.length; index++) {
      // Most cells have no data and keep their prior value, so runs are common and `toSteps` can be skipped.
      const isSameAsPrevious = index > 0 && numbers[index] === numbers[index - 1];
      bytes[index] = isSameAsPrevious ? bytes[index - 1] : ZERO_POINT + toSteps(numbers[index]);
    }
    return new Uint8Array(bytes.buffer);
  }
  return { values: Float64Array.from({ length: 256 }, (_, byte) => decodeSteps(byte - ZERO_POINT)), quantize };
}

/** From −10 to 10, with the finest resolution near 0. */
export const OFFSET_CODEBOOK = createCodebook(
  (value) => 24 * Math.asinh(value / 0.1),
  (steps) => 0.1 * Math.sinh(steps / 24),
);

/** From 0.00003 to 11. */
export const VARIANCE_CODEBOOK = createCodebook(
  (value) => 20 * Math.log(value / 0.02),
  (steps) => 0.02 * Math.exp(steps / 20),
);

/** From 0.04 to 24. The lower bound is a variance floor for profiles fitted on perfectly regular, scripted typing. */
export const FACTOR_CODEBOOK = createCodebook(
  (value) => 40 * Math.log(value),
  (steps) => Math.exp(steps / 40),
);
