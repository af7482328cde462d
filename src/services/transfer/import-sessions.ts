import { Readable } from "node:stream";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { SessionWithPath } from "../../formats/read-sessions.js";
import { getStartTime } from "../../formats/shared/sessions/streams.js";
import type { ImportedSession } from "../../formats/types.js";
import { loadStreams } from "../../store/repositories/batches.js";
import type { App } from "../app.js";
import { enrollSessionWithoutFitting } from "../enrollment/enroll-session.js";
import { fitUserProfile } from "../enrollment/profile-updates.js";
import { closeSession } from "../ingest/close-session.js";
import { ingestBatch } from "../ingest/ingest-batch.js";
import { findSession, getSession } from "../queries/lookup.js";

/** The buffer between two pipeline stages. It bounds memory, and keeps the database busy during analysis. */
const MAX_BUFFERED_SESSION_COUNT = 4;

export interface ImportOptions {
  /** Overrides any course that the file names. */
  courseId?: string;
  shouldEnroll(session: ImportedSession): boolean;
  /** Called for each session that the server rejects. The import then continues with the next session. */
  onRejection(message: string): void;
}

/** Counts of what was imported. These are the keys of `keywitness import --json`. */
export interface ImportSummary {
  users: number;
  sessions: number;
  /** Sessions whose batches were all already stored. */
  unchanged: number;
  enrolled: number;
  events: number;
}

interface StoredSession {
  session: SessionWithPath;
  hasNewBatches: boolean;
  /** The internal ID of the session's user. Set only if the import enrolled the session. */
  enrolledUserId?: number;
}

/**
 * Stores, closes and optionally enrolls each session. It is idempotent, so an interrupted import can be run again.
 *
 * Reading, storing, enrolling and fitting run as a pipeline. Sessions are stored one at a time, in the order of
 * `sessions`, because the order of creation determines which of a user's sessions are newest.
 */
export async function importSessions(
  app: App,
  actor: Actor,
  sessions: AsyncIterable<SessionWithPath>,
  options: ImportOptions,
): Promise<ImportSummary> {
  const importer = new SessionImporter(app, actor, options);
  const concurrency = MAX_BUFFERED_SESSION_COUNT;
  const imported: AsyncIterable<StoredSession | undefined> = Readable.from(sessions, { highWaterMark: concurrency })
    .map((session: SessionWithPath) => importer.storeSession(session))
    .map((stored?: StoredSession) => stored && importer.finalizeSession(stored), { concurrency });

  const summary = { users: 0, sessions: 0, unchanged: 0, enrolled: 0, events: 0 };
  for await (const userId of selectUsersToFit(addToSummary(imported, summary))) {
    await fitUserProfile(app, userId);
    // The profile is stored. Leaving it in the cache would make memory grow with the number of users.
    app.analysis.evictUsers([userId]);
  }
  return summary;
}

/** Yields each session that was not rejected, after counting it in `summary`. */
async function* addToSummary(
  sessions: AsyncIterable<StoredSession | undefined>,
  summary: ImportSummary,
): AsyncGenerator<StoredSession> {
  const userIds = new Set<string>();
  for await (const stored of sessions) {
    if (!stored) continue;
    const { session, hasNewBatches, enrolledUserId } = stored;
    summary.users = userIds.add(session.user).size;
    summary.sessions++;
    summary.unchanged += Number(!hasNewBatches);
    summary.enrolled += Number(enrolledUserId !== undefined);
    for (const { events } of session.streams.flatMap(({ batches }) => batches)) summary.events += events.length;
    yield stored;
  }
}

/** Yields a user's ID once after each run of their enrolled sessions, so that one fit covers the whole run. */
async function* selectUsersToFit(sessions: AsyncIterable<StoredSession>): AsyncGenerator<number> {
  let pendingUserId: number | undefined;
  for await (const { enrolledUserId = pendingUserId } of sessions) {
    if (pendingUserId !== undefined && pendingUserId !== enrolledUserId) yield pendingUserId;
    pendingUserId = enrolledUserId;
  }
  if (pendingUserId !== undefined) yield pendingUserId;
}

/** The default ID includes the user: a file's session names are unique per user, and the server's per institution. */
function getSessionId({ id, user, session }: ImportedSession): string {
  return id ?? `${user.replace(/[%/]/g, encodeURIComponent)}/${session}`;
}

/** The stages of the pipeline. Each returns undefined for a session that the server rejects. */
class SessionImporter {
  constructor(
    private readonly app: App,
    private readonly actor: Actor,
    private readonly options: ImportOptions,
  ) {}

  async storeSession(fileSession: SessionWithPath): Promise<StoredSession | undefined> {
    const session = await this.handleRejection(fileSession, () => this.resolveSessionName(fileSession));
    if (!session) return undefined;
    const courseId = this.options.courseId ?? session.course;
    const address = { sessionId: getSessionId(session), userId: session.user, courseId, phraseId: session.phraseId };
    return this.handleRejection(session, async () => {
      let hasNewBatches = false;
      for (const { id: streamId, device, batches } of session.streams) {
        for (const { number: batch, ...content } of batches) {
          const upload = { ...address, streamId, device, batch, ...content };
          const { duplicate } = await ingestBatch(this.app, this.actor, upload);
          hasNewBatches ||= !duplicate;
        }
      }
      return { session, hasNewBatches };
    });
  }

  finalizeSession(stored: StoredSession): Promise<StoredSession | undefined> {
    const { app, actor } = this;
    const { session } = stored;
    const sessionId = getSessionId(session);
    return this.handleRejection(session, async () => {
      const shouldEnroll = this.options.shouldEnroll(session);
      // Enrolling also closes the session, but doesn't store a final text.
      const shouldClose = session.finalText !== undefined || !(session.isOpen || shouldEnroll);
      if (shouldClose && (stored.hasNewBatches || !(await this.canSkipClosing(session)))) {
        // The file doesn't say which version was not recorded, so a session that is already stored keeps its own record.
        const wasRecordingUnavailable = stored.hasNewBatches && session.wasRecordingUnavailable;
        const options = { templateText: session.templateText, wasRecordingUnavailable };
        await closeSession(app, actor, sessionId, session.finalText, options);
      }
      if (!shouldEnroll) return stored;
      return { ...stored, enrolledUserId: (await enrollSessionWithoutFitting(app, actor, sessionId)).userId };
    });
  }

  /** Applies `fallbackSession` if an earlier import did, or if other work is stored under the session's name. */
  private async resolveSessionName(session: SessionWithPath): Promise<SessionWithPath> {
    if (session.fallbackSession === undefined) return session;
    const { app, actor } = this;
    const renamed = { ...session, session: session.fallbackSession };
    if (await findSession(app, actor, getSessionId(renamed))) return renamed;
    const namesake = await findSession(app, actor, getSessionId(session));
    if (!namesake) return session;
    const [storedStreams] = await loadStreams(app.db, [namesake]);
    // If the events were deleted, this may be the same work, which must not be stored twice.
    const storedStartTime = getStartTime(storedStreams);
    return storedStartTime === undefined || storedStartTime === getStartTime(session.streams) ? session : renamed;
  }

  /** Closing again would enqueue a needless analysis. A final text is always sent, to be compared with the stored one. */
  private async canSkipClosing(session: ImportedSession): Promise<boolean> {
    if (session.finalText !== undefined) return false;
    return (await getSession(this.app, this.actor, getSessionId(session))).closedAt !== null;
  }

  /** Reports an `ApiError` to `onRejection`. TRY_LATER and unexpected errors abort the import. */
  private async handleRejection<Result>(
    session: SessionWithPath,
    runStage: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await runStage();
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === "TRY_LATER") throw error;
      const quotedId = JSON.stringify(getSessionId(session));
      this.options.onRejection(`${session.path}: session ${quotedId} can't be imported. ${error.message}`);
      return undefined;
    }
  }
}
