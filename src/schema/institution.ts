import { Field, InputType, Int, ObjectType } from "type-graphql";
import { AllowAnyScope, RequireScope } from "./access.js";
import { type StoragePolicy, StoragePolicyEnum } from "./enums.js";

@AllowAnyScope()
@ObjectType({ description: "A school or university. It shares no data with other institutions on the server." })
export class Institution {
  @Field(() => String, { description: "The name that identifies it on the command line." })
  name!: string;

  @RequireScope("ADMIN")
  @Field(() => [String], {
    description: "The origins of other sites whose pages may call the API, as the recorder does.",
  })
  allowedOrigins!: string[];

  @Field(() => StoragePolicyEnum, { description: "The storage policy of new sessions." })
  storagePolicy!: StoragePolicy;

  @Field(() => Int, {
    nullable: true,
    description: "Days from a session's first batch to its erasure. Null means no limit.",
  })
  retentionDays!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "Like `retentionDays`, for enrolled sessions. Null means that `retentionDays` applies.",
  })
  enrolledRetentionDays!: number | null;
}

@InputType({ description: "New settings for an institution. Omitted fields are unchanged." })
export class InstitutionInput {
  @Field(() => [String], {
    nullable: true,
    description: "The complete list of origins, such as `https://lms.example.edu`.",
  })
  allowedOrigins?: string[] | null;

  @Field(() => StoragePolicyEnum, { nullable: true, description: "The storage policy of new sessions." })
  storagePolicy?: StoragePolicy | null;

  @Field(() => Int, {
    nullable: true,
    description: "Days from a session's first batch to its erasure. Null means no limit.",
  })
  retentionDays?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "Like `retentionDays`, for enrolled sessions. Null means that `retentionDays` applies.",
  })
  enrolledRetentionDays?: number | null;
}
