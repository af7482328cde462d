import { graphql, type ResultOf } from "../api/graphql.js";
import { SUBMISSION_SUMMARY_FRAGMENT } from "../coursework/submission.js";
import { FINDING_SUMMARY_FRAGMENT } from "../messages/finding.js";

export const VERIFICATION_FRAGMENT = graphql(
  `
    fragment Verification on Verification {
      ...FindingSummary
      verdict
      score
      engineVersion
      errorRates {
        falseMatch
        falseMismatch
      }
      passages {
        from
        to
        verdict
        errorRates {
          falseMismatch
        }
      }
      setAside {
        from
        to
        reason
      }
    }
  `,
  [FINDING_SUMMARY_FRAGMENT],
);

export const VERIFICATION_QUERY = graphql(
  `
    query Verify($id: ID!) {
      verification(sessionId: $id) {
        ...Verification
      }
    }
  `,
  [VERIFICATION_FRAGMENT],
);

export const SESSION_QUERY = graphql(
  `
    query Session($id: ID!, $verify: Boolean!, $review: Boolean!, $readText: Boolean!) {
      session(id: $id) {
        id
        createdAt
        closedAt
        textDeletedAt
        storagePolicy
        phraseId
        title
        draft
        inProfile
        enrollableKeystrokeCount
        needsALook @include(if: $verify)
        guest
        keystrokeCount
        batchCount
        lateBatchCount
        versions {
          number
        }
        missingBatches {
          from
        }
        streams {
          device {
            keyboard
            platform
            touch
          }
        }
        user {
          id
          name
        }
        course {
          id
          name
        }
        enrollment {
          supervised
          voucherName
          vouchedAt
        }
        reviews @include(if: $review) {
          number
          decision
          note
          released
          message
          version
          reviewerName
          reviewedAt
          finding @include(if: $verify) {
            kind
            label
          }
        }
        replies @include(if: $review) {
          number
          reviewNumber
          text
          sentAt
        }
        submission @include(if: $readText) {
          ...SubmissionSummary
        }
        composition {
          activeMs
          pauses
          longestPauseMs
          revisions
          focusLosses
          shares {
            origin
            share
          }
          text @include(if: $readText)
        }
      }
    }
  `,
  [SUBMISSION_SUMMARY_FRAGMENT],
);

export type Verification = ResultOf<typeof VERIFICATION_FRAGMENT>;
export type Passage = Verification["passages"][number];
export type Session = NonNullable<ResultOf<typeof SESSION_QUERY>["session"]>;
export type Review = NonNullable<Session["reviews"]>[number];

export function getReviewInForce({ reviews }: Session): Review | undefined {
  const latest = reviews?.at(-1);
  return latest?.decision === "WITHDRAWN" ? undefined : latest;
}
