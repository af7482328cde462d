import { repair } from "../../../src/engine/keystrokes/repair.js";
import { listKeystrokeTimes } from "../../support/engine/key-events.js";
import { getSample, useSampleReader } from "../../support/format-samples.js";

const { readSample } = useSampleReader();

test("holds of a millisecond are not read as seconds in a format that declares ms", async () => {
  const content = getSample("9_keystrokes.txt").replace(/(\d{4})\t\d{4}/g, (_, press) => `${press}\t${+press + 1}`);
  const { sessions } = await readSample("9_keystrokes.txt", content);
  expect(listKeystrokeTimes(repair(sessions[0].streams))[0]).toEqual(["ShiftLeft", 1000, 1001]);
});
