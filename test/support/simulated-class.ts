// The class of students that the tests share. All of its typing is simulated.
import { simulatedProse, simulatedTypist, simulateTyping } from "../../src/engine/simulation/index.js";

export const STUDENTS = ["ada", "ben", "cleo", "dev", "eli"];

/** `typist` is one of `STUDENTS`, or the seed of an impostor. The same arguments give the same text and timings. */
export function simulateEssay(typist, day, characters = 900) {
  const seed = typeof typist === "number" ? typist : STUDENTS.indexOf(typist) + 1;
  const text = simulatedProse(100 * seed + day, characters);
  return { text, content: simulateTyping(simulatedTypist(seed), text, { seed: day }) };
}

export async function ingestEssay(
  client,
  { sessionId, userId, courseId = "history", typist = userId, day, characters },
) {
  const { text, content } = simulateEssay(typist, day, characters);
  await client.ingest({ sessionId, userId, courseId, ...content });
  return text;
}

/** Every student has two enrolled sessions in the course `history`, such as `ada-1` and `ada-2`. */
export async function enrollClass(client) {
  for (const userId of STUDENTS) {
    for (const day of [1, 2]) {
      await ingestEssay(client, { sessionId: `${userId}-${day}`, userId, day });
      await client.enroll(`${userId}-${day}`);
    }
  }
}

/** Presses each character's key for 80 ms, 200 ms apart. */
export function simulateUniformTyping(text, start = 0) {
  return Array.from(text).flatMap((key, index) => [
    { type: "DOWN", time: start + 200 * index, key },
    { type: "UP", time: start + 200 * index + 80, key },
  ]);
}

/** One document, typed in turn by several people in one sitting. */
export function simulateSharedTyping(typists, day, charactersEach = 600) {
  const events = [];
  typists.forEach((typist, turn) => {
    const start = (events.at(-1)?.time ?? 0) + 3_000;
    const own = simulateEssay(typist, day + turn, charactersEach).content.events;
    events.push(...own.map((event) => ({ ...event, time: event.time + start })));
  });
  return events;
}
