import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** A number in [0, 1). */
  drawUniform(): number;
  /** A standard normal variate. */
  drawNormal(): number;
  /** An integer in [0, `upperBound`). */
  drawInteger(upperBound: number): number;
  /** Returns a shuffled copy of `items`. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

/** A deterministic generator for simulation and sampling. `seed` is a 32-bit integer. Not cryptographically secure. */
export function createSeededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Adjacent seeds give correlated first draws unless a jump mixes the state.
  generator.jump();

  const drawUniform = (): number => uniformFloat64(generator);
  const drawInteger = (upperBound: number): number => uniformInt(generator, 0, upperBound - 1);
  // Box–Muller transform.
  const drawNormal = (): number => Math.sqrt(-2 * Math.log(1 - drawUniform())) * Math.cos(2 * Math.PI * drawUniform());

  // Fisher–Yates shuffle.
  function shuffle<Item>(items: readonly Item[]): Item[] {
    const shuffled = [...items];
    for (let index = shuffled.length - 1; index > 0; index--) {
      const swapIndex = drawInteger(index + 1);
      [shuffled[index], shuffled[swapIndex]] = [shuffled[swapIndex], shuffled[index]];
    }
    return shuffled;
  }

  return { drawUniform, drawNormal, drawInteger, shuffle };
}
