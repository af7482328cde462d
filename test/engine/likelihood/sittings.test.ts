import { findSittings } from "../../../src/engine/likelihood/index.js";
import { addDelay, moveToStream, simulateKeystrokes } from "../../support/engine/likelihood-fixtures.js";

describe("sittings", () => {
  const [long, short] = [simulateKeystrokes(1, 1).slice(0, 200), simulateKeystrokes(1, 2).slice(0, 40)];
  const listSittingLengths = (...parts) => findSittings(parts.flat()).map(({ start, end }) => end - start);

  test("end at a new stream and at a long gap", () => {
    expect(listSittingLengths(long, moveToStream(long, 1))).toEqual([200, 200]);
    expect(listSittingLengths(long, addDelay(long, 3_600_000))).toEqual([200, 200]);
    expect(listSittingLengths(long, addDelay(long, 600_000))).toEqual([400]);
  });

  test("include adjacent streams that are too short to be sittings", () => {
    expect(listSittingLengths(long, moveToStream(short, 1))).toEqual([240]);
    expect(listSittingLengths(short, moveToStream(long, 1), moveToStream(long, 2))).toEqual([240, 200]);
  });
});
