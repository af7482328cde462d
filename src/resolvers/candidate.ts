import { Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { Candidate } from "../schema/authorship.js";
import { FeatureDistances, GlobalDistances, WordDistances } from "../schema/context-tree.js";
import { User } from "../schema/people.js";
import type { RankedCandidate } from "../services/recognition/identification.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

@Resolver(() => Candidate)
export class CandidateResolver {
  @FieldResolver(() => User, { description: "The candidate user." })
  user(@Root() candidate: RankedCandidate, @Ctx() { reader }: Context): Promise<User> {
    return reader.loadReferencedUser(candidate.userId);
  }

  @FieldResolver(() => Int, {
    description: "How many of this candidate's four gd values are the lowest among all candidates.",
  })
  votes(@Root() candidate: RankedCandidate): Promise<number> {
    return candidate.getVotes();
  }

  @FieldResolver(() => Int, {
    description: "How many of the session's words were found in the candidate's tries, whole or in part.",
  })
  async wordsFound(@Root() candidate: RankedCandidate): Promise<number> {
    return (await candidate.getDistances()).wordsFound;
  }

  @FieldResolver(() => Boolean, {
    description: "Whether `wordsFound` is high enough for reliable gd values: by default, over 50.",
  })
  async enoughWords(@Root() candidate: RankedCandidate): Promise<boolean> {
    return (await candidate.getDistances()).enoughWords;
  }

  @FieldResolver(() => GlobalDistances, {
    nullable: true,
    description: "The global distances (gd) of the context-tree method. Null if no word was found.",
  })
  async gd(@Root() candidate: RankedCandidate): Promise<GlobalDistances | null> {
    return (await candidate.getDistances()).gd;
  }

  @FieldResolver(() => [FeatureDistances], {
    description: "The gd values of each kind of interval. Empty if no word was found.",
  })
  async features(@Root() candidate: RankedCandidate): Promise<FeatureDistances[]> {
    return (await candidate.getDetails()).features;
  }

  @AuditTextAccess<RankedCandidate>(({ session }) => session)
  @FieldResolver(() => [WordDistances], {
    description: "The word matches that the gd values are computed from, as in the context-tree paper's Table 1.",
  })
  async wordTable(@Root() candidate: RankedCandidate): Promise<WordDistances[]> {
    return (await candidate.getDetails()).wordTable.map((row) => ({ ...row, ...row.distances }));
  }
}
