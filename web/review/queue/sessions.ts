import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf, type SessionFilter } from "../api/graphql.js";
import type { PageLoader } from "../api/pagination.js";
import type { Viewer } from "../api/viewer.js";
import type { CsvRow } from "../components/ExportButton.js";
import { COVERAGE_LABELS, type CoveragePart, DECISION_LABELS } from "../messages/labels.js";
import { STORED_FINDING_FRAGMENT } from "./StoredFinding.js";

const SESSIONS_QUERY = graphql(
  `
    query Queue(
      $filter: SessionFilter
      $order: SessionOrder!
      $first: Int!
      $after: String
      $verify: Boolean!
      $review: Boolean!
    ) {
      sessions(filter: $filter, order: $order, first: $first, after: $after) {
        totalCount
        pageInfo {
          endCursor
          hasNextPage
        }
        nodes {
          id
          createdAt
          closedAt
          title
          draft
          phraseId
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
          }
          inProfile
          replies @include(if: $review) {
            reviewNumber
          }
          needsALook @include(if: $verify)
          ...StoredFinding
          result @include(if: $verify) {
            verification {
              accountedFor
            }
          }
          review @include(if: $review) {
            number
            decision
            note
            reviewerName
            reviewedAt
            finding @include(if: $verify) {
              label
            }
          }
        }
      }
    }
  `,
  [STORED_FINDING_FRAGMENT],
);

export type QueuedSession = ResultOf<typeof SESSIONS_QUERY>["sessions"]["nodes"][number];

export function createSessionLoader(
  filter: SessionFilter,
  { verify, review }: Viewer["can"],
): PageLoader<QueuedSession> {
  const order = verify ? "ATTENTION_FIRST" : "NEWEST_FIRST";
  return async (page) => (await sendRequest(SESSIONS_QUERY, { filter, order, verify, review, ...page })).sessions;
}

function toCoverageCells(coverage: Record<CoveragePart, number> | null | undefined): CsvRow {
  const parts = Object.keys(COVERAGE_LABELS) as CoveragePart[];
  return Object.fromEntries(parts.map((part) => [`Share: ${COVERAGE_LABELS[part]}`, coverage?.[part]]));
}

export function toCsvRow({ id, user, course, result, review, ...session }: QueuedSession): CsvRow {
  return {
    Session: id,
    "Student ID": user.id,
    Student: user.name,
    Course: course?.id,
    Assignment: session.title,
    "Pass phrase": session.phraseId,
    Started: session.createdAt,
    "Handed in": session.closedAt,
    Finding: result?.verification.finding.label,
    "Finding is up to date": result?.current,
    "Share typed": result?.verification.accountedFor,
    "Needs a look": session.needsALook,
    Enrolled: session.enrollment !== null,
    "Enrolment supervised": session.enrollment?.supervised,
    Decision: review && DECISION_LABELS[review.decision],
    Note: review?.note,
    Reviewer: review?.reviewerName,
    Reviewed: review?.reviewedAt,
    "An earlier version needed a look": session.hasFlaggedEarlierVersion,
    "Finding when reviewed": review?.finding?.label,
    ...toCoverageCells(result?.verification.coverage),
  };
}
