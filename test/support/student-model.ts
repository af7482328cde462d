import { extractWords } from "../../src/engine/context-tree/words.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { decodeProfile, fitProfile } from "../../src/engine/likelihood/index.js";
import { runErasure } from "./erasure.js";
import { simulateEssay } from "./simulated-class.js";

/** A student has at most one session per day. */
export const DAYS = [1, 2, 3];
const ESSAY_CHARACTER_COUNT = 120;

function setEnrolled(sessions, day, isEnrolled) {
  return sessions.map((session) => (session.day === day ? { day, isEnrolled } : session));
}

/** The expected effect of each action on the student's sessions, which are listed oldest first. */
const TRANSITIONS = {
  ingest: (sessions, day) => [...sessions, { day, isEnrolled: false }],
  enroll: (sessions, day) => setEnrolled(sessions, day, true),
  unenroll: (sessions, day) => setEnrolled(sessions, day, false),
  eraseSession: (sessions, day) => sessions.filter((session) => session.day !== day),
  eraseUser: () => [],
};

/** The reference model of one student: it tracks the acknowledged requests, and compares the server's state with them. */
export class StudentModel {
  sessions = [];
  /** The request that has had no response, and so may or may not have taken effect. */
  pendingRequest = null;

  constructor(id, typist) {
    this.id = id;
    this.contentByDay = new Map(DAYS.map((day) => [day, simulateEssay(typist, day, ESSAY_CHARACTER_COUNT).content]));
  }

  /** Runs `action`, a key of `TRANSITIONS`, on the session of `day`. Ingests that session first if it doesn't exist. */
  async runAction(client, action, day) {
    if (!this.sessions.some((session) => session.day === day)) await this.#sendRequest(client, "ingest", day);
    await this.#sendRequest(client, action, day);
  }

  async #sendRequest(client, action, day) {
    const sessionId = `${this.id}-${day}`;
    const requests = {
      ingest: () => client.ingest({ sessionId, userId: this.id, ...this.contentByDay.get(day) }),
      enroll: () => client.enroll(sessionId),
      unenroll: () => client.unenroll(sessionId),
      eraseSession: () => runErasure(client, `eraseSession(sessionId: "${sessionId}")`),
      eraseUser: () => runErasure(client, `eraseUser(userId: "${this.id}")`),
    };
    this.pendingRequest = { action, sessions: TRANSITIONS[action](this.sessions, day) };
    await requests[action]();
    this.sessions = this.pendingRequest.sessions;
    this.pendingRequest = null;
  }

  /**
   * Asserts that every acknowledged request took effect, that a pending one did so entirely or not at all, and that the
   * stored profile equals one computed from the enrolled events.
   */
  async expectConsistentState(client, installation) {
    const storedSessions = await installation.runSql(
      `SELECT right(s."externalId", 1)::int AS day, e."sessionId" IS NOT NULL AS "isEnrolled"
       FROM "Session" s LEFT JOIN "Enrollment" e ON e."sessionId" = s.id WHERE s."externalId" LIKE $1 ORDER BY s.id`,
      [`${this.id}-_`],
    );
    expect([this.sessions, this.pendingRequest?.sessions]).toContainEqual(storedSessions);
    this.sessions = storedSessions;
    this.pendingRequest = null;
    // Compared as JSON, since a typed array created outside Jest's sandbox never equals one created inside it.
    const storedProfile = await this.#loadStoredProfile(client, installation);
    expect(JSON.stringify(storedProfile)).toBe(JSON.stringify(this.#computeExpectedProfile()));
  }

  async #loadStoredProfile(client, installation) {
    const user = await client.getUser(
      this.id,
      "enrollment { keystrokeCount } trie(depth: 30) { path timings { PR RP } }",
    );
    const [profile] = await installation.runSql(
      `SELECT model FROM "Profile" p JOIN "User" u ON u.id = p."userId" WHERE u."externalId" = $1`,
      [this.id],
    );
    const words = (user?.trie ?? []).flatMap(({ path, timings }) => timings.map(({ PR, RP }) => `${path} ${PR} ${RP}`));
    return {
      keystrokeCount: user?.enrollment.keystrokeCount ?? 0,
      words: words.sort(),
      model: profile && decodeProfile(profile.model),
    };
  }

  #computeExpectedProfile() {
    const enrolled = this.sessions
      .filter(({ isEnrolled }) => isEnrolled)
      .map(({ day }) => repair([{ batches: [{ number: 0, ...this.contentByDay.get(day) }] }]).keystrokes);
    const words = enrolled.flatMap(extractWords).map(({ text, holds, flights }) => `${text} ${holds} ${flights}`);
    return {
      keystrokeCount: enrolled.flat().length,
      words: words.sort(),
      model: enrolled.length > 0 ? fitProfile(enrolled.toReversed()) : undefined,
    };
  }
}
