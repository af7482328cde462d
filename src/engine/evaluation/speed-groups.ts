import { pairs } from "d3-array";
import { computeMean, computeQuantile } from "../math/statistics.js";
import type { Person } from "./corpus.js";
import type { UserGroup } from "./study.js";

/** A longer latency is a pause, and is excluded from the typing speed. */
const MAX_LATENCY_MS = 2000;
/** The conventional word length for typing speeds. */
const KEYSTROKES_PER_WORD = 5;
const MINUTE_MS = 60_000;

/** Groups the users into terciles of typing speed, to show whether slow typists get more false mismatches. */
export function buildSpeedGroups(people: readonly Person[]): UserGroup[] {
  const speeds = new Map(people.map((person) => [person.user, computeWordsPerMinute(person)]));
  const knownSpeeds = [...speeds.values()].filter(Number.isFinite);
  const [slow, fast] = [1 / 3, 2 / 3].map((fraction) => Math.round(computeQuantile(knownSpeeds, fraction)));
  const createGroup = (name: string, minSpeed: number, maxSpeed: number): UserGroup => ({
    name,
    includes: (user) => {
      const speed = speeds.get(user) ?? NaN;
      return speed >= minSpeed && speed < maxSpeed;
    },
  });
  return [
    createGroup(`under ${slow} wpm`, 0, slow),
    createGroup(`${slow} to ${fast} wpm`, slow, fast),
    createGroup(`${fast} wpm or more`, fast, Infinity),
  ];
}

function computeWordsPerMinute({ sessions }: Person): number {
  const latencies = sessions
    .flatMap(({ keystrokes }) => pairs(keystrokes))
    .filter(([, next]) => next.follows)
    .map(([previous, next]) => next.press - previous.press)
    .filter((latency) => latency <= MAX_LATENCY_MS);
  return MINUTE_MS / (KEYSTROKES_PER_WORD * computeMean(latencies));
}
