import { type DeepLinkingSettings, parseDeepLinkingSettings } from "../codecs/lti.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";
import type { LaunchSessionRecord } from "../coursework-records.js";
import type { PlatformRecord } from "../lti-records.js";

const WITH_PLATFORM = { platform: true } as const;

/** What a launch session authorizes. */
export type LaunchGrant =
  | { purpose: "WRITE"; submissionId: number }
  | { purpose: "READ" }
  | { purpose: "REVIEW"; assignmentId?: string }
  | { purpose: "CREATE"; deepLinkingSettings: DeepLinkingSettings };

type NewLaunchSession = LaunchGrant &
  Pick<
    LaunchSessionRecord,
    "secretHash" | "institutionId" | "platformId" | "userId" | "userName" | "courseId" | "frameOrigins" | "expiresAt"
  >;

function toRecord(row: Prisma.LaunchSessionGetPayload<{ include: typeof WITH_PLATFORM }>): LaunchSessionRecord {
  return { ...row, deepLinkingSettings: parseDeepLinkingSettings(row.deepLinkingSettings) };
}

export async function insertLaunchSession(db: Database, data: NewLaunchSession): Promise<LaunchSessionRecord> {
  return toRecord(await getClient(db).launchSession.create({ data, include: WITH_PLATFORM }));
}

/** Stores personal links, and deletes the earlier ones of the same users for the same work or data. */
export async function replacePersonalLinks(transaction: Database, links: readonly NewLaunchSession[]): Promise<void> {
  const client = getClient(transaction);
  const submissionIds = links.flatMap((link) => (link.purpose === "WRITE" ? [link.submissionId] : []));
  const readLinks = links
    .filter(({ purpose }) => purpose === "READ")
    .map(({ institutionId, purpose, userId, courseId }) => ({ institutionId, purpose, userId, courseId }));
  await client.launchSession.deleteMany({
    where: { platformId: null, OR: [{ submissionId: { in: submissionIds } }, ...readLinks] },
  });
  await client.launchSession.createMany({ data: [...links] });
}

/** Returns null if the launch session has expired or its platform is disabled. */
export async function findActiveLaunchSession(db: Database, secretHash: string): Promise<LaunchSessionRecord | null> {
  const where = {
    secretHash,
    expiresAt: { gt: new Date() },
    OR: [{ platformId: null }, { platform: { enabled: true } }],
  };
  const row = await getClient(db).launchSession.findFirst({ where, include: WITH_PLATFORM });
  return row && toRecord(row);
}

export async function setLaunchSessionExpiry(db: Database, id: string, expiresAt: Date): Promise<void> {
  await getClient(db).launchSession.updateMany({ where: { id }, data: { expiresAt } });
}

export async function deleteExpiredLaunchSessions(db: Database): Promise<void> {
  await getClient(db).launchSession.deleteMany({ where: { expiresAt: { lte: new Date() } } });
}

/** Deletes the platform's launch sessions, and every API token of their users. */
export async function revokePlatformLaunchSessions(db: Database, { id, institutionId }: PlatformRecord): Promise<void> {
  const client = getClient(db);
  const launchSessions = await client.launchSession.findMany({
    where: { platformId: id },
    select: { userId: true },
  });
  const actorId = { in: launchSessions.map(({ userId }) => userId) };
  await client.apiKey.deleteMany({ where: { institutionId, kind: "TOKEN", actorId } });
  await client.launchSession.deleteMany({ where: { platformId: id } });
}

/** Deletes the launch sessions of one user or one course, given by external ID. */
export async function deleteLaunchSessions(
  db: Database,
  institutionId: number,
  owner: { userId: string } | { courseId: string },
): Promise<void> {
  await getClient(db).launchSession.deleteMany({ where: { ...owner, institutionId } });
}
