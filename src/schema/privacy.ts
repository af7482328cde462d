import { Field, ID, InputType, Int, ObjectType } from "type-graphql";
import type { ConsentState } from "../services/privacy/consent.js";
import type { NoticeRecord } from "../services/queries/request-reader.js";
import { AllowAnyScope } from "./access.js";
import { defineEnum } from "./enums.js";

type LawfulBasis = NoticeRecord["lawfulBasis"];

const LawfulBasisEnum = defineEnum<LawfulBasis>(
  "LawfulBasis",
  "The lawful basis for recording, as in GDPR Article 6.",
  {
    CONSENT: "A user isn't recorded until they agree to the current notice.",
    CONTRACT: "It is needed for a contract with the user.",
    LEGAL_OBLIGATION: "The law requires it.",
    PUBLIC_TASK: "It is part of a task in the public interest.",
    LEGITIMATE_INTERESTS: "It serves the institution's legitimate interests.",
  },
);

const ConsentStateEnum = defineEnum<ConsentState>("ConsentState", "A user's latest decision on being recorded.", {
  GIVEN: "They agreed to the current notice.",
  WITHDRAWN: "They refused or withdrew. This applies whatever the lawful basis.",
  NONE: "They have made no decision on the current notice.",
});

@InputType({ description: "A new version of the notice." })
export class NoticeInput {
  @Field(() => String, { description: "What students are told, as plain text." })
  text!: string;

  @Field(() => LawfulBasisEnum, { description: "The lawful basis for recording." })
  lawfulBasis!: LawfulBasis;
}

@AllowAnyScope()
@ObjectType({ description: "What an institution tells students before their typing is recorded." })
export class Notice {
  @Field(() => Int, { description: "The version number, starting at 1." })
  version!: number;

  @Field(() => String, { description: "What students are told, as plain text." })
  text!: string;

  @Field(() => LawfulBasisEnum, { description: "The lawful basis for recording." })
  lawfulBasis!: LawfulBasis;

  @Field(() => Date, { description: "When it was published." })
  publishedAt!: Date;
}

@AllowAnyScope()
@ObjectType({ description: "Whether a user's typing may be recorded." })
export class Consent {
  @Field(() => ConsentStateEnum, { description: "The user's latest decision." })
  state!: ConsentState;

  @Field(() => Boolean, { description: "When false, ingest is FORBIDDEN with the reason NO_CONSENT." })
  mayRecord!: boolean;

  @Field(() => Notice, { nullable: true, description: "The current notice." })
  notice!: Notice | null;
}

@InputType({ description: "A user's decision on being recorded." })
export class ConsentInput {
  @Field(() => ID, { description: "The user, who need not exist yet." })
  userId!: string;

  @Field(() => Boolean, {
    description: "True to consent. False to refuse or withdraw, which doesn't erase any data.",
  })
  given!: boolean;

  @Field(() => Int, {
    nullable: true,
    description: "The version of the notice that the user read. Required for consent if a notice exists.",
  })
  noticeVersion?: number | null;
}
