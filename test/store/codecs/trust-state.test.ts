import { parseTrustState } from "../../../src/store/codecs/trust-state.js";

const STATE = { level: 0.5, alarm: true, alarmCount: 2, keystrokeCount: 900, weighedCount: 750 };

test.each([[STATE], [null]])("parseTrustState accepts %j", (json) => {
  expect(parseTrustState(json)).toEqual(json);
});

test.each(Object.keys(STATE))("parseTrustState rejects a state without %s", (key) => {
  expect(() => parseTrustState({ ...STATE, [key]: undefined })).toThrow(key);
});
