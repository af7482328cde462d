import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

/** The built-in objects that numeric code reads in its loops. */
const BUILT_IN_NAMES = /^(Array|Boolean|Map|Math|Number|Object|Set|String|(Float|Int|Uint)\d+Array)$/;

/**
 * Jest's Node environment, in which the engine runs at its normal speed. Each read of a global property goes through
 * the interceptor of a `vm` context, and can't be optimized. A lexical declaration of the same name bypasses it.
 */
export default class FastGlobalsEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    const names = Object.getOwnPropertyNames(globalThis).filter((name) => BUILT_IN_NAMES.test(name));
    runInContext(`const { ${names.join(", ")} } = globalThis;`, this.getVmContext());
  }
}
