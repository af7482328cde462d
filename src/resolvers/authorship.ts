import type { GraphQLResolveInfo } from "graphql";
import { Args, Ctx, FieldResolver, Info, Int, Query, Resolver, Root } from "type-graphql";
import { DEFAULT_CONTEXT_TREE_OPTIONS } from "../engine/context-tree/parameters.js";
import { RequireScope } from "../schema/access.js";
import {
  AttributedPassage,
  Authorship,
  AuthorshipArgs,
  BestCandidateEnum,
  Candidate,
  DEFAULT_CANDIDATE_COUNT,
  DEFAULT_METHOD,
} from "../schema/authorship.js";
import { User } from "../schema/people.js";
import { Verification } from "../schema/verification.js";
import { type IdentificationQuery, identifyAuthor } from "../services/recognition/identification.js";
import type { Context } from "./context.js";
import { collectFieldNames } from "./middleware/selected-fields.js";

@Resolver(() => Authorship)
export class AuthorshipResolver {
  @RequireScope("IDENTIFY")
  @Query(() => Authorship, {
    description:
      "Identifies who typed a session. Ranks the members of its course who have a profile, or every user with a " +
      "profile if it has no course. Works on open sessions too. An enrolled session is excluded from the profile " +
      "that it is compared with.",
  })
  authorship(
    @Args(() => AuthorshipArgs) { sessionId, method, first, contextTree }: AuthorshipArgs,
    @Ctx() { app, actor }: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<IdentificationQuery> {
    const options = { ...DEFAULT_CONTEXT_TREE_OPTIONS, ...contextTree };
    const request = { sessionId, method: method ?? DEFAULT_METHOD, first: first ?? DEFAULT_CANDIDATE_COUNT, options };
    const fieldNames = collectFieldNames(info);
    const selectedFields = {
      candidates: fieldNames.has("candidates"),
      votes: fieldNames.has("votes"),
      distances: fieldNames.has("gd"),
    };
    return identifyAuthor(app, actor, { ...request, selectedFields });
  }

  @FieldResolver(() => [Candidate], {
    description:
      "The ranked candidates, best first. Filled whenever anything could be compared, even if the verdict is " +
      "INSUFFICIENT_DATA.",
  })
  candidates(@Root() query: IdentificationQuery): Promise<Candidate[]> {
    return query.getCandidates();
  }

  @FieldResolver(() => Int, { description: "How many profiles the session was compared with." })
  candidateCount(@Root() query: IdentificationQuery): Promise<number> {
    return query.getCandidateCount();
  }

  @FieldResolver(() => BestCandidateEnum, { description: "Whether the first candidate is the author." })
  bestCandidate(@Root() query: IdentificationQuery): Promise<string> {
    return query.getBestCandidate();
  }

  @FieldResolver(() => Verification, { description: "The verification of the session against its own user." })
  verification(@Root() query: IdentificationQuery): Promise<Verification> {
    return query.getVerification();
  }

  @FieldResolver(() => [AttributedPassage], {
    description: "The passages of `verification`, each with its likely author.",
  })
  passages(@Root() query: IdentificationQuery): Promise<AttributedPassage[]> {
    return query.getPassages();
  }
}

@Resolver(() => AttributedPassage)
export class AttributedPassageResolver {
  @FieldResolver(() => User, {
    nullable: true,
    description: "The probable typist. Null unless `attribution` is ENROLLED_USER.",
  })
  async author(@Root() { userId }: { userId: number | null }, @Ctx() { reader }: Context): Promise<User | null> {
    return userId === null ? null : reader.loadReferencedUser(userId);
  }
}
