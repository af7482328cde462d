import { captureError } from "../support/client.js";
import { useServer } from "../support/installation.js";
import { simulateUniformTyping } from "../support/simulated-class.js";

const fixture = useServer();
beforeAll(() => fixture.admin.ingest({ sessionId: "uniform", userId: "ada", events: simulateUniformTyping("asdf") }));

test("every feature of a uniformly typed session has its expected value", async () => {
  const { features } = await fixture.admin.getSession(
    "uniform",
    `features { totalTime middleTime mistakeRatio typingDifficulty difficulties
      pr { count entropy wavelet(first: 1) } rp { values } pp { mean slopes } rr { max } digraph { min }
      ngraph(n: 3) { values(offset: 1, first: 2) } }`,
  );
  expect(features).toEqual({
    ...{ totalTime: 680, middleTime: 400, mistakeRatio: 0, typingDifficulty: 1, difficulties: [null, 1, 1, 1] },
    pr: { count: 4, entropy: 0, wavelet: [expect.closeTo(160)] },
    rp: { values: [120, 120, 120, null] },
    pp: { mean: 200, slopes: [0, 0, null, null] },
    rr: { max: 200 },
    digraph: { min: 280 },
    ngraph: { values: [480, null] },
  });
  expect(await captureError(fixture.admin.getSession("uniform", "features { ngraph(n: 0) { mean } }"))).toBe(
    "BAD_USER_INPUT: `n` (0) must be at least 1.",
  );
});

test("summaries require any staff scope, and ordered lists require READ_TEXT", async () => {
  const verifier = await fixture.admin.withKey({ scopes: ["VERIFY"] });
  expect(await verifier.getSession("uniform", "features { pr { mean } }")).toEqual({ features: { pr: { mean: 80 } } });
  for (const list of ["difficulties", "pr { values }", "pr { slopes }", "pr { wavelet }"]) {
    expect(await captureError(verifier.getSession("uniform", `features { ${list} }`))).toMatch(
      /needs the scope READ_TEXT/,
    );
  }
  const sender = await fixture.admin.withKey({ scopes: ["INGEST"] });
  expect(await captureError(sender.getSession("uniform", "features { totalTime }"))).toMatch(/^FORBIDDEN/);
});
