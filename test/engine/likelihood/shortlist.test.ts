import { createProbe, selectShortlist } from "../../../src/engine/likelihood/index.js";
import { extendHolds, simulateKeystrokes, TYPISTS } from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const profiles = TYPISTS.map((typist) => simulateProfile(typist));

test("a shortlist contains the author, and every profile if count is large enough", () => {
  for (const typist of TYPISTS) {
    const probe = createProbe(extendHolds(simulateKeystrokes(typist, 3, 300), 20));
    expect(selectShortlist(probe, profiles, 2)).toContain(typist - 1);
    expect(new Set(selectShortlist(probe, profiles, 40))).toEqual(new Set(profiles.keys()));
  }
});
