import { ArgsType, Field, Float, ID, InputType, ObjectType } from "type-graphql";
import type { WorkState } from "../services/coursework/assignment-students.js";
import type { AssignmentKind } from "../services/coursework/coursework-reader.js";
import type { EnrollmentOutcome } from "../services/enrollment/enrollment-activity.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { definePageType } from "./lists.js";

const AssignmentKindEnum = defineEnum<AssignmentKind>("AssignmentKind", "What an assignment is for.", {
  WRITING: "Work that is checked and marked.",
  ENROLLMENT: "An enrollment activity: students write so that their typing can be enrolled.",
});

const WorkStateEnum = defineEnum<WorkState>("WorkState", "How far a student is with an assignment.", {
  NOT_STARTED: "They have not opened it.",
  WRITING: "They have opened it, and not handed it in.",
  REOPENED: "A teacher returned it, and they have not handed it in again.",
  HANDED_IN: "It is submitted.",
});

const EnrollmentOutcomeEnum = defineEnum<EnrollmentOutcome>(
  "EnrollmentOutcome",
  "What `confirmEnrollment` did for a student.",
  {
    ENROLLED: "Their work is handed in, and its typing is enrolled.",
    NOTHING_RECORDED: "Nothing changed, since none of their typing is stored.",
    TOO_LITTLE_USABLE: "Nothing changed, since too few of their keystrokes could be used.",
  },
);

@RequireScope("READ_TEXT")
@ObjectType({ description: "A task that students write on the writing page." })
export class Assignment {
  @Field(() => ID, { name: "id", description: "Keywitness's ID for it." })
  externalId!: string;

  @Field(() => AssignmentKindEnum, { description: "What it is for." })
  kind!: AssignmentKind;

  @Field(() => String, { description: "Its title." })
  title!: string;

  @Field(() => String, { description: "What students are asked to do, in plain text." })
  instructions!: string;

  @Field(() => Float, { description: "The highest mark." })
  maximumMark!: number;

  @Field(() => Date, { nullable: true, description: "Work that is handed in later is accepted, and is `late`." })
  dueAt!: Date | null;
}

@InputType({ description: "A new assignment, which students open by personal links." })
export class AssignmentInput {
  @Field(() => ID, { description: "Its course." })
  courseId!: string;

  @Field(() => AssignmentKindEnum, { defaultValue: "WRITING", description: "What it is for." })
  kind!: AssignmentKind;

  @Field(() => String, { description: "Its title." })
  title!: string;

  @Field(() => String, { defaultValue: "", description: "What students are asked to do, in plain text." })
  instructions!: string;

  @Field(() => Float, { defaultValue: 100, description: "The highest mark." })
  maximumMark!: number;

  @Field(() => Date, { nullable: true, description: "Default: none." })
  dueAt?: Date | null;
}

@InputType({ description: "Changes to an assignment. An omitted field keeps its value." })
export class AssignmentChanges {
  @Field(() => String, { nullable: true, description: "Its title." })
  title?: string | null;

  @Field(() => String, { nullable: true, description: "What students are asked to do." })
  instructions?: string | null;

  @Field(() => Float, { nullable: true, description: "It can't change once any work is marked." })
  maximumMark?: number | null;

  @Field(() => Date, { nullable: true, description: "Null removes the due date." })
  dueAt?: Date | null;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "One student of an assignment, whether or not they have begun it." })
export class AssignmentStudent {
  @Field(() => ID, { description: "The student." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if it is known." })
  userName!: string | null;

  @Field(() => WorkStateEnum, { description: "How far they are." })
  state!: WorkState;

  @Field(() => Date, { nullable: true, description: "Their due date, with any extension." })
  dueAt!: Date | null;

  @Field(() => Boolean, { name: "extended", description: "True if `dueAt` is later than the assignment's." })
  isExtended!: boolean;

  @Field(() => Boolean, { name: "late", description: "True if they handed in after `dueAt`." })
  isLate!: boolean;

  @Field(() => Boolean, { description: "True if they have a personal link that has not expired." })
  hasLink!: boolean;
}

export const AssignmentStudentPage = definePageType(AssignmentStudent);

@ArgsType()
export class ExtensionArgs {
  @Field(() => ID, { description: "The assignment." })
  assignmentId!: string;

  @Field(() => ID, { description: "The student." })
  userId!: string;

  @Field(() => Date, {
    nullable: true,
    description: "It must be later than the assignment's. Null removes the extension.",
  })
  dueAt?: Date | null;
}

@ArgsType()
export class AssignmentStudentsArgs {
  @Field(() => ID, { description: "The assignment." })
  assignmentId!: string;

  @Field(() => [ID], { description: "Up to 1,000 of its students." })
  userIds!: string[];
}

@ArgsType()
export class ConfirmationArgs extends AssignmentStudentsArgs {
  @Field(() => Boolean, { defaultValue: true, description: "False if nobody observed them type it." })
  supervised!: boolean;
}

@RequireScope("ENROLL")
@ObjectType({ description: "The outcome of `confirmEnrollment` for one student." })
export class EnrollmentConfirmation {
  @Field(() => ID, { description: "The student." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if it is known." })
  userName!: string | null;

  @Field(() => EnrollmentOutcomeEnum, { description: "Whether they were enrolled." })
  outcome!: EnrollmentOutcome;
}

@RequireScope("REVIEW")
@ObjectType({ description: "A link that signs one student in to their own page. Only a hash of its secret is stored." })
export class PersonalLink {
  @Field(() => ID, { description: "The student." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if it is known." })
  userName!: string | null;

  @Field(() => String, {
    description: "Whoever has it acts as the student. Only its path, if KEYWITNESS_PUBLIC_URL is not set.",
  })
  url!: string;

  @Field(() => Date, { description: "When it expires." })
  expiresAt!: Date;
}
