import { ArgsType, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Attribution, BestCandidate, IdentificationMethod } from "../services/recognition/identification.js";
import { RequireScope } from "./access.js";
import { ContextTreeInput } from "./context-tree.js";
import { defineEnum } from "./enums.js";
import { Passage } from "./verification.js";

export const DEFAULT_METHOD: IdentificationMethod = "LIKELIHOOD";
export const DEFAULT_CANDIDATE_COUNT = 10;

const MethodEnum = defineEnum<IdentificationMethod>("Method", "How candidates are ranked.", {
  LIKELIHOOD:
    "A statistical model of each user's hold times and latencies. It makes far fewer errors than CONTEXT_TREE.",
  CONTEXT_TREE: "The method of Dorca Josa, Morán Moreno and Santamaría Pérez.",
});

export const BestCandidateEnum = defineEnum<BestCandidate>(
  "BestCandidate",
  "Whether the top-ranked candidate is the author. Some candidate ranks first even if the typist isn't " + "enrolled.",
  {
    PROBABLY_AUTHOR: "The first candidate probably typed it.",
    PROBABLY_NOT_AUTHOR: "Probably none of the candidates typed it, not even the first.",
    UNSURE: "The evidence is inconclusive.",
  },
);

const AttributionEnum = defineEnum<Attribution>("Attribution", "Who seems to have typed a passage.", {
  ENROLLED_USER: "One of the candidates, given as `author`.",
  NOBODY_ENROLLED: "None of the candidates.",
  UNSURE: "The evidence is inconclusive.",
});

@ArgsType()
export class AuthorshipArgs {
  @Field(() => ID, { description: "The session whose typist to identify." })
  sessionId!: string;

  @Field(() => MethodEnum, {
    nullable: true,
    defaultValue: DEFAULT_METHOD,
    description: "The method that ranks the candidates.",
  })
  method?: IdentificationMethod | null;

  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_CANDIDATE_COUNT,
    description: "The maximum number of candidates to return.",
  })
  first?: number | null;

  @Field(() => ContextTreeInput, {
    nullable: true,
    description: "The settings used to compute the gd values and votes.",
  })
  contextTree?: ContextTreeInput | null;
}

@RequireScope("IDENTIFY")
@ObjectType({
  description:
    "A user who may have typed the session. The context-tree fields are available with either ranking method.",
})
export class Candidate {
  @Field(() => Int, { description: "The candidate's rank, starting at 1." })
  rank!: number;

  @Field(() => Float, { description: "The similarity score of the chosen method. Higher is more similar." })
  score!: number;
}

@RequireScope("IDENTIFY")
@ObjectType({ description: "A passage, with its verdict on the session's own user and its likely author." })
export class AttributedPassage extends Passage {
  @Field(() => AttributionEnum, { description: "Whether its typist is among the candidates." })
  attribution!: Attribution;
}

@RequireScope("IDENTIFY")
@ObjectType({ description: "Who typed a session. Each field is computed only if it is selected." })
export class Authorship {}
