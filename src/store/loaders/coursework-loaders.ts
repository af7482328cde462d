import DataLoader from "dataloader";
import type { Actor } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";
import type { AssignmentRecord, SubmissionWithAssignment } from "../coursework-records.js";
import { buildPageQuery, type PageRequest } from "../repositories/pagination.js";
import { WITH_ASSIGNMENT } from "../repositories/submissions.js";
import { buildVisibleSessionsFilter, buildVisibleSubmissionsFilter } from "../repositories/visibility.js";
import { createPageLoader, createRowLoader, NO_CACHE } from "./loader-factories.js";

type SubmissionFilter = Prisma.SubmissionWhereInput;

/** Excludes drafts, which only their student may read. */
async function buildSubmittedFilter(db: Database, actor: Actor): Promise<SubmissionFilter> {
  return { ...(await buildVisibleSubmissionsFilter(db, actor)), submittedAt: { not: null } };
}

/** One request's batched reads of coursework. The row loaders take external IDs. */
export class CourseworkLoaders {
  constructor(
    private readonly db: Database,
    private readonly actor: Actor,
  ) {}

  /** The key is a course's external ID. The caller must have checked that the actor may see that course. */
  readonly courseAssignments = new DataLoader<string, AssignmentRecord[]>(async (courseIds) => {
    const where = { institutionId: this.actor.institutionId, courseId: { in: [...courseIds] }, deletedAt: null };
    const assignments = await getClient(this.db).assignment.findMany({ where, orderBy: { id: "asc" } });
    return courseIds.map((id) => assignments.filter(({ courseId }) => courseId === id));
  }, NO_CACHE);

  readonly submission = createRowLoader("externalId", async (externalId): Promise<SubmissionWithAssignment[]> =>
    getClient(this.db).submission.findMany({
      where: { externalId, AND: await buildSubmittedFilter(this.db, this.actor) },
      include: WITH_ASSIGNMENT,
    }),
  );

  readonly session = createRowLoader("externalId", (externalId) =>
    getClient(this.db).session.findMany({ where: { externalId, AND: buildVisibleSessionsFilter(this.actor) } }),
  );

  readonly loadAssignmentSubmissions = createPageLoader(async (assignmentIds, { first, after }: PageRequest<never>) => {
    const query = buildPageQuery<SubmissionWithAssignment, SubmissionFilter, { userId: "asc" }>(first, {
      conditions: [await buildSubmittedFilter(this.db, this.actor)],
      cursorConditions: after ? [{ userId: { gt: after } }] : [],
      orderBy: { userId: "asc" },
      getCursor: ({ userId }) => userId,
    });
    const assignments = await getClient(this.db).assignment.findMany({
      where: { id: { in: assignmentIds } },
      select: {
        id: true,
        submissions: { ...query.findArgs, include: WITH_ASSIGNMENT },
        _count: { select: { submissions: query.countArgs } },
      },
    });
    return new Map(
      assignments.map(({ id, submissions, _count }) => [id, query.toPage(submissions, _count.submissions)]),
    );
  });
}
