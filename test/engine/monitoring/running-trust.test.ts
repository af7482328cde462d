import { updateRunningTrust } from "../../../src/engine/monitoring/running-trust.js";
import { INPUT_PATHS } from "../../../src/engine/simulation/input-paths.js";
import { IMPOSTOR, simulateEvents, simulateProfile } from "../../support/simulated-profiles.js";

const profile = simulateProfile(1);

/** Joins lists of events into one stream, and returns its trust in batches of `batchEventCount` events. */
function computeTrust(parts, batchEventCount) {
  const events = [];
  for (const part of parts) {
    const startTime = (events.at(-1)?.time ?? 0) + 1_000;
    events.push(...part.map((event) => ({ ...event, time: event.time + startTime })));
  }
  const batches = Array.from({ length: Math.ceil(events.length / batchEventCount) }, (_, number) => ({
    streamId: 1,
    number,
    arrival: number,
    events: events.slice(number * batchEventCount, (number + 1) * batchEventCount),
    edits: [],
    focusLosses: [],
  }));
  return updateRunningTrust(null, batches, 0, profile);
}

const applyInputPath = (name, events) => INPUT_PATHS[name].transform({ events, edits: [], focusLosses: [] }).events;

test.each(Object.keys(INPUT_PATHS))("genuine typing that changes to the input path %s raises no alarm", (name) => {
  const parts = [simulateEvents(1, 3, 80), applyInputPath(name, simulateEvents(1, 4, 200))];
  for (const batchEventCount of [6, 50]) expect(computeTrust(parts, batchEventCount).alarmCount).toBe(0);
});

test.each(["androidTouch", "shortHolds", "coarseClock", "pinyin"])(
  "typing through %s doesn't shield an impostor's typing around it",
  (name) => {
    const parts = [3, 4, 5, 6, 7, 8, 9, 10].flatMap((day) => [
      simulateEvents(IMPOSTOR, day, 30),
      applyInputPath(name, simulateEvents(1, day, 15)),
    ]);
    expect(computeTrust(parts, 50).alarmCount).toBe(1);
  },
);
