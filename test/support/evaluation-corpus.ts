import { repair } from "../../src/engine/keystrokes/repair.js";
import type { LabeledTyping } from "../../src/engine/keystrokes/types.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../src/engine/simulation/index.js";

/** Simulated typing: users "1", "2" and so on, each with sessions "1", "2" and so on. */
export function simulateCorpus(userCount: number, sessionCount: number, characterCount: number): LabeledTyping[] {
  return Array.from({ length: userCount * sessionCount }, (_, seed) => {
    const user = Math.floor(seed / sessionCount) + 1;
    const batch = simulateTyping(simulatedTypist(user), simulatedProse(seed, characterCount), { seed });
    return {
      user: `${user}`,
      session: `${(seed % sessionCount) + 1}`,
      ...repair([{ batches: [{ number: 0, ...batch }] }]),
    };
  });
}

/** Formats `corpus` as the CSV table that `keywitness evaluate` reads. */
export function formatKeystrokeTable(corpus: readonly LabeledTyping[]): string {
  const rows = corpus.flatMap(({ user, session, keystrokes }) =>
    keystrokes.map(({ code, press, release }) => [user, session, code, press, release].join()),
  );
  return ["user,session,code,press,release", ...rows].join("\n");
}
