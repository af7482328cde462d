import DataLoader from "dataloader";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { validateSliceRange } from "../../common/slices.js";
import { checkCount } from "../../common/validation.js";
import type { TrieNodeView } from "../../engine/context-tree/browse.js";
import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import { RequestLoaders } from "../../store/loaders/request-loaders.js";
import type {
  CourseRecord,
  EarlierVersionRecord,
  EnrollmentRecord,
  ReplyRecord,
  ResultRecord,
  ReviewRecord,
  SessionRecord,
  StreamOutline,
  UserRecord,
} from "../../store/records.js";
import {
  type CourseFilter,
  foldSearchText,
  listCourses,
  listSessions,
  listUsers,
  type SearchFilter,
  type SessionPageRequest,
  type UserFilter,
} from "../../store/repositories/lists.js";
import type { Page, PageRequest } from "../../store/repositories/pagination.js";
import type { ProfileRef } from "../../store/repositories/profiles.js";
import { selectReviewInForce } from "../../store/repositories/reviews.js";
import { toVersionSession } from "../../store/repositories/versions.js";
import { createEnrollmentState, type EnrollmentState } from "../../workers/tasks/enrollment.js";
import type { TrieQuery } from "../../workers/tasks/trie.js";
import type { App } from "../app.js";
import { type AuditAction, recordAudit, recordSessionAudit } from "../privacy/audit-log.js";
import { type AnalysisState, getAnalysisState, parseStoredVerification } from "../recognition/results.js";
import type { ClaimResult } from "../recognition/verification.js";
import { TypingReader } from "./typing-reader.js";

export type * from "../../store/records.js";
export type { SessionOrder } from "../../store/repositories/lists.js";
export type { Page };

export type SessionResult = ResultRecord & { session: SessionRecord };

export interface SessionVersion {
  /** The session as it was in this version. */
  session: SessionRecord;
  /** Null for the current version. */
  earlierVersion: EarlierVersionRecord | null;
}

/** The batch numbers from `from` up to but excluding `to` are missing from the stream. */
export interface BatchGap {
  streamId: string;
  from: number;
  to: number;
}

function findBatchGaps({ externalId, batches }: StreamOutline): BatchGap[] {
  return batches
    .map(({ number }, index) => ({ streamId: externalId, from: (batches[index - 1]?.number ?? -1) + 1, to: number }))
    .filter(({ from, to }) => from < to);
}

/** The reads of one request. They are batched, and limited to what `actor` may see. */
export class RequestReader {
  readonly loaders: RequestLoaders;
  readonly typing: TypingReader;

  private readonly enrollmentStates = new DataLoader((profiles: readonly ProfileRef[]) =>
    this.app.analysis.run("loadEnrollmentStates", profiles),
  );
  private readonly trieNodes = new DataLoader(
    (queries: readonly TrieQuery[]) => this.app.analysis.run("browseUserTries", { actor: this.actor, queries }),
    { cache: false },
  );

  private readonly foldedSearches = new DataLoader((texts: readonly string[]) =>
    Promise.all(texts.map((text) => foldSearchText(this.app.db, text))),
  );

  // These loaders write audit entries. Their caches limit the entries to one per session or user in a request.
  private readonly textAudits = this.createSessionAuditLoader("VIEWED_TEXT");
  private readonly resultAudits = this.createSessionAuditLoader("VIEWED_RESULT");
  private readonly trieAudits = new DataLoader(async (externalUserIds: readonly string[]) => {
    const subjects = externalUserIds.map((userId) => ({ userId, detail: "trie" }));
    await recordAudit(this.app.db, this.actor, "VIEWED_TEXT", ...subjects);
    return externalUserIds;
  });

  constructor(
    private readonly app: App,
    private readonly actor: Actor,
  ) {
    this.loaders = new RequestLoaders(app.db, actor);
    this.typing = new TypingReader(app);
  }

  async listUsers(request: PageRequest<UserFilter>): Promise<Page<UserRecord>> {
    return listUsers(this.app.db, this.actor, await this.foldSearch(request));
  }

  async listCourses(request: PageRequest<CourseFilter>): Promise<Page<CourseRecord>> {
    return listCourses(this.app.db, this.actor, await this.foldSearch(request));
  }

  async listSessions(request: SessionPageRequest): Promise<Page<SessionRecord>> {
    return listSessions(this.app.db, this.actor, await this.foldSearch(request));
  }

  async listUserSessions(user: UserRecord, request: SessionPageRequest): Promise<Page<SessionRecord>> {
    return this.loaders.loadUserSessions(user.id, await this.foldSearch(request));
  }

  async listUserCourses(user: UserRecord, request: PageRequest<CourseFilter>): Promise<Page<CourseRecord>> {
    return this.loaders.loadUserCourses(user.id, await this.foldSearch(request));
  }

  async listCourseSessions(course: CourseRecord, request: SessionPageRequest): Promise<Page<SessionRecord>> {
    return this.loaders.loadCourseSessions(course.id, await this.foldSearch(request));
  }

  async listCourseUsers(course: CourseRecord, request: PageRequest<UserFilter>): Promise<Page<UserRecord>> {
    return this.loaders.loadCourseUsers(course.id, await this.foldSearch(request));
  }

  /** `userId` must come from a row that this request read, so the user is missing only after a concurrent erasure. */
  async loadReferencedUser(userId: number): Promise<UserRecord> {
    const user = await this.loaders.user.load(userId);
    if (!user) throw new ApiError("TRY_LATER", "A user was erased while the request was running. Retry the request.");
    return user;
  }

  /** If the actor may not see the user of a guest session, the record has only what the session itself reveals. */
  async loadSessionUser({ userId, isGuest, createdAt }: SessionRecord): Promise<UserRecord> {
    const isHidden = isGuest && (await this.loaders.user.load(userId)) === null;
    const hiddenUser = isHidden && (await this.loaders.sessionUser.load(userId));
    return hiddenUser ? { ...hiddenUser, name: null, createdAt } : this.loadReferencedUser(userId);
  }

  async isDraft(session: SessionRecord): Promise<boolean> {
    return this.loaders.isDraft.load(session);
  }

  async hasProfile(user: UserRecord): Promise<boolean> {
    return (await this.loaders.profile.load(user.id)) !== null;
  }

  async loadEnrollmentState(user: UserRecord): Promise<EnrollmentState> {
    const profile = await this.loaders.profile.load(user.id);
    return profile ? this.enrollmentStates.load(profile) : createEnrollmentState();
  }

  /** True if the profile of the session's user is fitted on it. */
  async isInProfile({ id, userId }: SessionRecord): Promise<boolean> {
    const profile = (await this.loaders.enrollment.load(id)) && (await this.loaders.profile.load(userId));
    return profile !== null && (await this.enrollmentStates.load(profile)).sessionIds.includes(id);
  }

  async findDisagreeingSessions(user: UserRecord): Promise<SessionRecord[]> {
    const sessionIds = await this.app.analysis.run("findDisagreeingSessions", user);
    const sessions = await Promise.all(sessionIds.map((id) => this.loaders.session.load(id)));
    return sessions.filter((session) => session !== null);
  }

  async browseTrie(user: UserRecord, query: Omit<TrieQuery, "userId">): Promise<TrieNodeView[]> {
    checkCount("depth", query.depth);
    await this.trieAudits.load(user.externalId);
    return this.trieNodes.load({ ...query, userId: user.id, range: validateSliceRange(query.range) });
  }

  async loadCourse({ courseId }: SessionRecord): Promise<CourseRecord | null> {
    return courseId === null ? null : this.loaders.course.load(courseId);
  }

  loadEnrollment(session: SessionRecord): Promise<EnrollmentRecord | null> {
    return this.loaders.enrollment.load(session.id);
  }

  /** Oldest first. */
  listReviews(session: SessionRecord): Promise<ReviewRecord[]> {
    return this.loaders.reviews.load(session.id);
  }

  async loadReviewInForce(session: SessionRecord): Promise<ReviewRecord | null> {
    return selectReviewInForce((await this.listReviews(session)).at(-1));
  }

  /** Oldest first. */
  listReplies(session: SessionRecord): Promise<ReplyRecord[]> {
    return this.loaders.replies.load(session.id);
  }

  listStreams(session: SessionRecord): Promise<StreamOutline[]> {
    return this.loaders.streamOutlines.load(session.id);
  }

  async listMissingBatches(session: SessionRecord): Promise<BatchGap[]> {
    return (await this.listStreams(session)).flatMap(findBatchGaps);
  }

  async loadFinalText(session: SessionRecord): Promise<string | null> {
    return (await this.loaders.finalText.load(session))?.finalText ?? null;
  }

  async loadTemplateText(session: SessionRecord): Promise<string | null> {
    return (await this.loaders.finalText.load(session))?.templateText ?? null;
  }

  /** Oldest first. The last is the current version, even if it is open. */
  async listVersions(session: SessionRecord): Promise<SessionVersion[]> {
    const earlierVersions = (await this.listEarlierVersions(session)).map((version) => ({
      session: toVersionSession(session, version),
      earlierVersion: version,
    }));
    return [...earlierVersions, { session, earlierVersion: null }];
  }

  async hasFlaggedEarlierVersion(session: SessionRecord): Promise<boolean> {
    return (await this.listEarlierVersions(session)).some(
      ({ reviewPriority }) => (reviewPriority ?? 0) >= REVIEW_PRIORITY.NEEDS_A_LOOK,
    );
  }

  /** The stored verification of the version, or null if it has not been analyzed. */
  async loadVersionVerification({ session, earlierVersion }: SessionVersion): Promise<ClaimResult | null> {
    const stored = earlierVersion ?? (await this.loaders.result.load(session.id));
    if (!stored?.verification || stored.versionNumber !== session.versionNumber) return null;
    await this.auditResultAccess(session);
    return parseStoredVerification(stored, session);
  }

  async loadResult(session: SessionRecord): Promise<SessionResult | null> {
    const result = await this.loaders.result.load(session.id);
    if (!result) return null;
    await this.auditResultAccess(session);
    return { ...result, session };
  }

  async isResultCurrent({ session, analyzedAt }: SessionResult): Promise<boolean> {
    const status = await this.loaders.resultStatus.load(session.id);
    // The result may have been replaced since this request read it.
    return status !== null && status.isResultCurrent && status.analyzedAt?.getTime() === analyzedAt.getTime();
  }

  async loadAnalysisState(session: SessionRecord): Promise<AnalysisState> {
    if (session.closedAt === null) return "OPEN";
    const status = await this.loaders.resultStatus.load(session.id);
    if (!status)
      throw new ApiError("TRY_LATER", "A session was erased while the request was running. Retry the request.");
    return getAnalysisState(status);
  }

  /** Resolves once the audit entry is stored. Await it before returning data that reveals the session's text. */
  async auditTextAccess(session: SessionRecord): Promise<void> {
    await this.textAudits.load(session.id);
  }

  async auditResultAccess(session: SessionRecord): Promise<void> {
    await this.resultAudits.load(session.id);
  }

  private async foldSearch<Request extends PageRequest<SearchFilter>>(request: Request): Promise<Request> {
    const { filter } = request;
    if (!filter?.search) return request;
    return { ...request, filter: { ...filter, foldedSearch: await this.foldedSearches.load(filter.search) } };
  }

  private async listEarlierVersions({ id, versionNumber }: SessionRecord): Promise<EarlierVersionRecord[]> {
    // A revision may have been committed since the session was read.
    return versionNumber === 1 ? [] : (await this.loaders.earlierVersions.load(id)).slice(0, versionNumber - 1);
  }

  private createSessionAuditLoader(action: AuditAction): DataLoader<number, number> {
    return new DataLoader(async (sessionIds: readonly number[]) => {
      const sessions = sessionIds.map((id) => ({ id }));
      await recordSessionAudit(this.app.db, this.actor, action, sessions);
      return sessionIds;
    });
  }
}
