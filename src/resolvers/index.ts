import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { AssignmentStudentResolver } from "./assignment-students.js";
import { AssignmentResolver, CourseAssignmentsResolver } from "./assignments.js";
import { AttributedPassageResolver, AuthorshipResolver } from "./authorship.js";
import { BackgroundWorkResolver } from "./background-work.js";
import { CandidateResolver } from "./candidate.js";
import { ChallengeResolver } from "./challenge.js";
import { CompositionResolver, SessionCompositionResolver } from "./composition.js";
import { CourseResolver } from "./course.js";
import { EnrollmentResolver } from "./enrollment.js";
import { ErasureResolver } from "./erasure.js";
import { FEATURE_RESOLVERS } from "./features.js";
import { IngestResolver } from "./ingest.js";
import { InstitutionResolver } from "./institution.js";
import { KeyResolver } from "./keys.js";
import { LtiPlatformResolver } from "./lti-platforms.js";
import { enforceAccess } from "./middleware/enforce-access.js";
import { meterCost } from "./middleware/meter-cost.js";
import { paceRootFields } from "./middleware/pace-root-fields.js";
import { PrivacyResolver } from "./privacy.js";
import { ResultResolver, SessionResultResolver } from "./result.js";
import { ReviewResolver, SessionReviewResolver } from "./review.js";
import { SessionResolver } from "./session.js";
import { SharedTypistResolver } from "./shared-typists.js";
import { IdentityProviderResolver, RoleResolver, StaffResolver } from "./staff.js";
import { SessionSubmissionResolver, SubmissionResolver } from "./submissions.js";
import { TrustResolver, TrustSubscriptionResolver } from "./trust.js";
import { TypingResolver } from "./typing.js";
import { UserResolver } from "./user.js";
import { VerificationResolver } from "./verification.js";
import { SessionVersionsResolver, VersionResolver } from "./versions.js";
import { WebhookResolver } from "./webhooks.js";

const RESOLVERS = [
  AssignmentResolver,
  AssignmentStudentResolver,
  AttributedPassageResolver,
  AuthorshipResolver,
  BackgroundWorkResolver,
  CandidateResolver,
  ChallengeResolver,
  CompositionResolver,
  CourseAssignmentsResolver,
  CourseResolver,
  EnrollmentResolver,
  ErasureResolver,
  ...FEATURE_RESOLVERS,
  IdentityProviderResolver,
  IngestResolver,
  InstitutionResolver,
  KeyResolver,
  LtiPlatformResolver,
  PrivacyResolver,
  ResultResolver,
  ReviewResolver,
  RoleResolver,
  SessionCompositionResolver,
  SessionResolver,
  SessionResultResolver,
  SessionReviewResolver,
  SessionSubmissionResolver,
  SessionVersionsResolver,
  SharedTypistResolver,
  StaffResolver,
  SubmissionResolver,
  TrustResolver,
  TrustSubscriptionResolver,
  TypingResolver,
  UserResolver,
  VerificationResolver,
  VersionResolver,
  WebhookResolver,
] as const;

/** TypeGraphQL requires a PubSub. Subscriptions poll the database instead, the only state that servers share. */
const UNUSED_PUB_SUB: PubSub = {
  publish: () => {},
  subscribe: () => {
    throw new Error("PubSub is not supported. Pass a `subscribe` function to `@Subscription`.");
  },
};

export const schema: GraphQLSchema = enforceAccess(
  meterCost(paceRootFields(buildSchemaSync({ resolvers: RESOLVERS, pubSub: UNUSED_PUB_SUB }))),
);
