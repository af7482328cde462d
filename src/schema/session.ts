import { Field, ID, Int, ObjectType } from "type-graphql";
import { AllowAnyScope } from "./access.js";
import { type StoragePolicy, StoragePolicyEnum } from "./enums.js";
import { Device } from "./ingest.js";

@AllowAnyScope()
@ObjectType({ description: "One piece of work, with its recorded typing." })
export class Session {
  @Field(() => ID, { name: "id", description: "Your own ID for the session." })
  externalId!: string;

  @Field(() => String, {
    nullable: true,
    description: "The title of its assignment, if it was written on the writing page.",
  })
  title!: string | null;

  @Field(() => ID, { nullable: true, description: "The ID of the fixed phrase that was typed. Null for free text." })
  phraseId!: string | null;

  @Field(() => Boolean, {
    name: "guest",
    description:
      "True if a key confined to its course recorded it for a user who is known only outside that course. Until " +
      "`syncRoster` lists the user, it isn't compared with their enrollment, and that key can't enroll it.",
  })
  isGuest!: boolean;

  @Field(() => Int, { description: "The number of stored events, before repair." })
  eventCount!: number;

  @Field(() => Int, { description: "The number of stored batches." })
  batchCount!: number;

  @Field(() => Date, { description: "When its first batch arrived." })
  createdAt!: Date;

  @Field(() => Date, { nullable: true, description: "When its current version was closed. Null while it is open." })
  closedAt!: Date | null;

  @Field(() => StoragePolicyEnum, { description: "Which data is retained from its typing." })
  storagePolicy!: StoragePolicy;

  @Field(() => Date, {
    nullable: true,
    description: "When its events, edits and text were deleted. Those fields are empty from then on.",
  })
  textDeletedAt!: Date | null;
}

@AllowAnyScope()
@ObjectType({ description: "One hand-in of a session's work." })
export class SessionVersion {}

@AllowAnyScope()
@ObjectType({ description: "One run of a recorder (a page load, a tab or a device), with its own clock." })
export class Stream {
  @Field(() => ID, { name: "id", description: "The `streamId` that its batches were sent with." })
  externalId!: string;

  @Field(() => Device, { nullable: true, description: "The device that it was typed on, if one was sent." })
  device!: Device | null;
}

@AllowAnyScope()
@ObjectType({ description: "A range of batch numbers that never arrived, although a higher number did." })
export class MissingBatches {
  @Field(() => ID, { description: "The stream that lacks them." })
  streamId!: string;

  @Field(() => Int, { description: "The first missing number." })
  from!: number;

  @Field(() => Int, { description: "The end of the range, exclusive." })
  to!: number;
}

@AllowAnyScope()
@ObjectType({ description: "An attestation that a session's user typed it." })
export class Enrollment {
  @Field(() => ID, { description: "The ID of the key or person who enrolled the session." })
  voucherId!: string;

  @Field(() => String, { description: "Their name at the time." })
  voucherName!: string;

  @Field(() => Date, { description: "When the session was enrolled." })
  vouchedAt!: Date;

  @Field(() => Boolean, { description: "False if nobody observed who typed it, as in automatic enrollment." })
  supervised!: boolean;

  @Field(() => Int, {
    description:
      "How many batches the session had when it was enrolled. To add later batches to the profile, unenroll the " +
      "session and enroll it again.",
  })
  batchCount!: number;
}
