import type { VNode } from "preact";
import { WorkText } from "../../shared/WorkText.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncPage } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { formatDateTime } from "../messages/format.js";
import { STORED_FINDING_FRAGMENT, StoredFinding } from "../queue/StoredFinding.js";
import { buildHref } from "../shell/route.js";
import { MarkCard } from "./MarkCard.js";
import { ReopenCard } from "./ReopenCard.js";
import { SUBMISSION_SUMMARY_FRAGMENT } from "./submission.js";
import { SubmissionNavigation } from "./SubmissionNavigation.js";

const SUBMISSION_QUERY = graphql(
  `
    query Submission($id: ID!, $verify: Boolean!) {
      submission(id: $id) {
        ...SubmissionSummary
        text
        html
        reopenedAt
        reopenReason
        session {
          id
          ...StoredFinding
        }
      }
    }
  `,
  [SUBMISSION_SUMMARY_FRAGMENT, STORED_FINDING_FRAGMENT],
);

type Submission = NonNullable<ResultOf<typeof SUBMISSION_QUERY>["submission"]>;

const NOT_RECORDED_MESSAGE = "No typing is held for this work. That counts neither for nor against the student.";

function SubmissionView({ submission, reload }: { submission: Submission; reload(): void }): VNode {
  const { can } = useViewer();
  const { id, assignment, userName, userId, submittedAt, late, session, reopenedAt, reopenReason } = submission;
  const typingSummary = session && (
    <span class="row">
      {can.verify && <StoredFinding session={session} />}
      <a href={buildHref("sessions", session.id)}>See how it was typed</a>
    </span>
  );
  return (
    <Page
      title={userName || userId}
      subtitle={
        <>
          <a dir="auto" href={buildHref("assignments", assignment.id)}>
            {assignment.title}
          </a>{" "}
          · Handed in {formatDateTime(submittedAt)} {late && <strong class="late">Late</strong>}
        </>
      }
      actions={<SubmissionNavigation assignmentId={assignment.id} submissionId={id} />}
    >
      <div class="report">
        <Card title="The work" class="page-breakable" hint={typingSummary ?? NOT_RECORDED_MESSAGE}>
          {reopenedAt && (
            <p class="notice small preserve-whitespace">
              Reopened {formatDateTime(reopenedAt)}, and handed in again.{" "}
              {reopenReason && `The reason was: ${reopenReason}`}
            </p>
          )}
          <WorkText text={submission.text} html={submission.html} />
        </Card>
        <div class="stack">
          <MarkCard submission={submission} onChanged={reload} />
          {can.review && <ReopenCard submission={submission} />}
        </div>
      </div>
    </Page>
  );
}

/** Shows the submitted text, which can be read and marked even if its keystrokes were erased or never recorded. */
export function SubmissionPage({ id }: { id: string }): VNode {
  const loadState = useQuery(SUBMISSION_QUERY, { id, verify: useViewer().can.verify });
  return (
    <AsyncPage state={loadState} subject="the work">
      {({ submission }) =>
        submission ? (
          <SubmissionView submission={submission} reload={loadState.reload} />
        ) : (
          <NotFound noun="submission" />
        )
      }
    </AsyncPage>
  );
}
