// Typing and profiles for tests of the engine alone. All of it is simulated.
import { repair } from "../../src/engine/keystrokes/repair.js";
import { fitProfile } from "../../src/engine/likelihood/index.js";
import { simulateEssay } from "./simulated-class.js";

export const IMPOSTOR = 77;

export const repairEvents = (events) => repair([{ batches: [{ number: 0, events, edits: [], focusLosses: [] }] }]);

export const simulateEvents = (typist, day, characters = 900) => simulateEssay(typist, day, characters).content.events;

export const simulateSession = (typist, day, characters = 900) => repairEvents(simulateEvents(typist, day, characters));

export const simulateProfile = (typist) =>
  fitProfile([simulateSession(typist, 2).keystrokes, simulateSession(typist, 1).keystrokes]);

/** Concatenates typings into one stream, with a pause of one second between them. */
export function concatenateTypings(...typings) {
  const keystrokes = [];
  for (const typing of typings) {
    const shift = (keystrokes.at(-1)?.press ?? 0) + 1000 - typing.keystrokes[0].press;
    for (const { press, release, ...rest } of typing.keystrokes) {
      keystrokes.push({ ...rest, press: press + shift, release: release === null ? null : release + shift });
    }
  }
  return { keystrokes, quality: typings[0].quality };
}

/** Presses the keys `codes` in rotation, `count` times in all, about 110 ms apart. */
export function simulateTaps(codes, count) {
  const events = Array.from({ length: count }, (_, index) => {
    const code = codes[index % codes.length];
    const time = 110 * index + ((index * index) % 41);
    return [
      { type: "DOWN", time, code },
      { type: "UP", time: time + 37 + ((17 * index) % 43), code },
    ];
  });
  return repairEvents(events.flat());
}

export function mapHolds(typing, transform) {
  const keystrokes = typing.keystrokes.map((keystroke) => ({
    ...keystroke,
    release: keystroke.press + transform(keystroke.release - keystroke.press),
  }));
  return { ...typing, keystrokes };
}

export const quantizeEvents = (events, step) =>
  repairEvents(events.map((event) => ({ ...event, time: Math.floor(event.time / step) * step })));

export const hideKeys = (events) =>
  repairEvents(events.map(({ type, time }) => ({ type, time, key: "Unidentified", keyCode: 229 })));
