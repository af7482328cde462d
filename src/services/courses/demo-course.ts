// The course of `keywitness demo`. All of its typing is simulated, so it is no evidence of accuracy.
import type { Actor } from "../../common/actor.js";
import { simulatedProse } from "../../engine/simulation/index.js";
import { listInstitutionUserIds } from "../../store/repositories/institutions.js";
import type { App } from "../app.js";
import { reviseSession } from "../ingest/close-session.js";
import { enrollSession } from "../enrollment/enroll-session.js";
import { ingestBatch } from "../ingest/ingest-batch.js";
import { updateUserResults } from "../recognition/results.js";
import { type DemoLinks, seedSeminar } from "./demo-seminar.js";
import { getDemoStudent, IMPOSTOR_SEED, type Segment, simulateSegment } from "./demo-typing.js";
import { syncRoster } from "./roster.js";

const COURSE_ID = "simulated-class";
const STUDENT_COUNT = 8;
const SEGMENT_GAP_MS = 4_000;

const ESSAYS: Record<string, { student: number; segments: Segment[]; revision?: Segment[] }> = {
  "essay-honest": { student: 1, segments: [[1, 1_500]] },
  "essay-ghost-written": { student: 2, segments: [[IMPOSTOR_SEED, 1_500]] },
  "essay-shared": {
    student: 3,
    segments: [
      [3, 650],
      [6, 600],
      [3, 550],
    ],
  },
  "essay-pasted": {
    student: 4,
    segments: [
      [4, 350],
      ["paste", 1_200],
    ],
  },
  "essay-scripted": { student: 7, segments: [["script", 900]] },
  "essay-too-short": { student: 5, segments: [[5, 8]] },
  "essay-touch-screen": {
    student: 6,
    segments: [
      [6, 271],
      ["touch", 886],
    ],
  },
  "essay-quoting": {
    student: 8,
    segments: [
      [8, 566],
      ["paste", 403],
      [8, 542],
    ],
  },
  "post-revised": {
    student: 5,
    segments: [[5, 714]],
    revision: [
      ["paste", 225],
      [5, 207],
    ],
  },
};

/** Hands in one version after each element of `versions`, whose segments are appended to the text. */
async function ingestDocument(
  app: App,
  actor: Actor,
  sessionId: string,
  student: number,
  versions: Segment[][],
  seed: number,
): Promise<void> {
  const text = simulatedProse(
    seed,
    versions.flat().reduce((sum, [, characterCount]) => sum + characterCount, 0),
  );
  const address = { sessionId, userId: getDemoStudent(student).userId, courseId: COURSE_ID };
  let batch = 0;
  let offset = 0;
  let start = 0;
  for (const segments of versions) {
    for (const [source, characterCount] of segments) {
      const content = simulateSegment(source, student, text.slice(offset, offset + characterCount), seed, start);
      const edits = content.edits.map((edit) => ({ ...edit, position: edit.position + offset }));
      await ingestBatch(app, actor, { ...address, batch: batch++, ...content, edits });
      offset += characterCount;
      start = (edits.at(-1)?.time ?? start) + SEGMENT_GAP_MS;
    }
    await reviseSession(app, actor, sessionId, text.slice(0, offset));
  }
}

export async function seedDemo(app: App, actor: Actor): Promise<DemoLinks> {
  const members = Array.from({ length: STUDENT_COUNT }, (_, index) => getDemoStudent(index + 1));
  await syncRoster(app, actor, { courseId: COURSE_ID, name: "A simulated class", members });
  let seed = 0;
  for (const week of [1, 2]) {
    for (let student = 1; student <= STUDENT_COUNT; student++) {
      const sessionId = `week-${week}-student-${student}`;
      await ingestDocument(app, actor, sessionId, student, [[[student, 1_200]]], ++seed);
      await enrollSession(app, actor, sessionId);
    }
  }
  for (const [sessionId, { student, segments, revision }] of Object.entries(ESSAYS)) {
    await ingestDocument(app, actor, sessionId, student, revision ? [segments, revision] : [segments], ++seed);
  }
  const links = await seedSeminar(app, actor);
  // Analyze here instead of waiting for the queued jobs, so that the review queue is complete when the page opens.
  for (const userId of await listInstitutionUserIds(app.db, actor.institutionId)) await updateUserResults(app, userId);
  return links;
}
