import type { Prisma, Session } from "./generated/client.js";

export type {
  ApiKey as ApiKeyRecord,
  AuditEntry as AuditRecord,
  Challenge as ChallengeRecord,
  Course as CourseRecord,
  EarlierVersion as EarlierVersionRecord,
  Enrollment as EnrollmentRecord,
  IdentityProvider as IdentityProviderRecord,
  Institution as InstitutionRecord,
  Notice as NoticeRecord,
  Reply as ReplyRecord,
  Result as ResultRecord,
  Review as ReviewRecord,
  RoleKind,
  Session as SessionRecord,
  SessionFailure as SessionFailureRecord,
  StaffMember as StaffRecord,
  User as UserRecord,
  Webhook as WebhookRecord,
} from "./generated/client.js";

export type SessionSize = Pick<Session, "id" | "eventCount" | "byteCount">;

export interface Device {
  userAgent?: string | null;
  platform?: string | null;
  keyboard?: string | null;
  touch?: boolean | null;
}

export const STREAM_OUTLINE = {
  include: { batches: { select: { number: true }, orderBy: { number: "asc" } } },
  orderBy: { id: "asc" },
} satisfies Prisma.StreamFindManyArgs;

/** A stream with the numbers of its batches, but not their content. */
export type StreamOutline = Prisma.StreamGetPayload<typeof STREAM_OUTLINE>;
