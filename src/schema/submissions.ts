import { ArgsType, Field, Float, ID, ObjectType } from "type-graphql";
import type { GradebookState } from "../services/coursework/coursework-reader.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { definePageType } from "./lists.js";

const GradebookStateEnum = defineEnum<GradebookState>(
  "GradebookState",
  "The delivery state of a submission in the platform's gradebook.",
  {
    NOT_LINKED: "The assignment has no column in a platform's gradebook.",
    PENDING: "The latest change is queued.",
    SENT: "The gradebook has the latest change.",
    FAILED: "The last attempt failed. Marking again sends it again.",
  },
);

@RequireScope("READ_TEXT")
@ObjectType({
  description: "Submitted work. It is stored separately from its typing, and remains when that is erased.",
})
export class Submission {
  @Field(() => ID, { name: "id", description: "Keywitness's ID for it, and for its session." })
  externalId!: string;

  @Field(() => ID, { description: "The student." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if it is known." })
  userName!: string | null;

  @Field(() => Date, { description: "When it was submitted." })
  submittedAt!: Date | null;

  @Field(() => Date, { nullable: true, description: "When a teacher last reopened it." })
  reopenedAt!: Date | null;

  @Field(() => String, { description: "The reason that the teacher gave. It may be empty." })
  reopenReason!: string;

  @Field(() => Float, { nullable: true, description: "The teacher's mark." })
  mark!: number | null;

  @Field(() => String, { description: "The teacher's comment on the mark." })
  comment!: string;

  @Field(() => GradebookStateEnum, {
    name: "gradebook",
    description: "Whether the platform has received the submission and its mark.",
  })
  gradebookState!: GradebookState;

  @Field(() => String, { nullable: true, description: "Why the last delivery attempt failed." })
  gradebookError!: string | null;
}

export const SubmissionPage = definePageType(Submission);

@ArgsType()
export class MarkArgs {
  @Field(() => ID, { description: "The submission." })
  id!: string;

  @Field(() => Float, { description: "From 0 to its `maximumMark`." })
  mark!: number;

  @Field(() => String, { defaultValue: "", description: "Shown to the student, and sent to the gradebook." })
  comment!: string;
}
