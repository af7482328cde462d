import { repair } from "../../../src/engine/keystrokes/repair.js";
import { getTypedText, listKeystrokeTimes } from "../../support/engine/key-events.js";
import { CMU_TABLE, useSampleReader } from "../../support/format-samples.js";

const { readSample } = useSampleReader();

test("each row of the CMU table is a typing of one phrase", async () => {
  const { sessions, format } = await readSample("password.csv", CMU_TABLE);
  expect([format, sessions]).toMatchObject([
    "cmu",
    ["1-1", "1-2"].map((session) => ({ user: "s001", session, phraseId: "cmu-password" })),
  ]);
  const typing = repair(sessions[0].streams);
  expect(getTypedText(typing)).toBe(".tie5Roanl\n");
  expect([listKeystrokeTimes(typing)[1], listKeystrokeTimes(typing)[10]]).toEqual([
    ["KeyT", 200.3, 290.4],
    ["Enter", 2003, 2073],
  ]);
});
