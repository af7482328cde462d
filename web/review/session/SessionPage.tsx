import type { VNode } from "preact";
import { sendRequest } from "../api/client.js";
import { useLoad, useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent, AsyncPage } from "../components/AsyncContent.js";
import { CourseLink, StudentLink } from "../components/links.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { MarkCard } from "../coursework/MarkCard.js";
import { formatDateTime } from "../messages/format.js";
import { buildHref } from "../shell/route.js";
import { ComparedWorkCard } from "./ComparedWorkCard.js";
import { DecisionCard } from "./DecisionCard.js";
import { DetailsCard } from "./DetailsCard.js";
import { EnrollCard } from "./EnrollCard.js";
import { Evidence } from "./Evidence.js";
import { MessagesCard } from "./MessagesCard.js";
import { PrintButton } from "./PrintButton.js";
import { ReportNotes } from "./ReportNotes.js";
import { type Session, SESSION_QUERY, VERIFICATION_QUERY } from "./session.js";
import { TrustCard } from "./TrustCard.js";
import { VerdictCard } from "./VerdictCard.js";
import { VersionsCard } from "./VersionsCard.js";

export function SessionPage({ id }: { id: string }): VNode {
  const { verify, review, readText } = useViewer().can;
  const loadState = useQuery(SESSION_QUERY, { id, verify, review, readText });
  return (
    <AsyncPage state={loadState} subject="the session">
      {({ session }) =>
        session ? <SessionReport session={session} reload={loadState.reload} /> : <NotFound noun="session" />
      }
    </AsyncPage>
  );
}

function SessionReport({ session, reload }: { session: Session; reload(): void }): VNode {
  const { can } = useViewer();
  const { id, user, course, closedAt, batchCount, phraseId, submission, versions } = session;
  const verificationState = useLoad(
    async () => (can.verify ? (await sendRequest(VERIFICATION_QUERY, { id })).verification : null),
    [batchCount, closedAt],
  );
  const reloadAll = (): void => {
    reload();
    verificationState.reload();
  };
  const handInText = closedAt && `Handed in ${formatDateTime(closedAt)}${submission?.late ? ", late" : ""}`;
  const statusText =
    session.draft && handInText ? "Reopened, and being written again" : (handInText ?? "Still being written");
  return (
    <Page
      title={session.title ?? id}
      subtitle={
        <>
          <StudentLink user={user} /> ·{" "}
          {course && (
            <>
              <CourseLink course={course} /> ·{" "}
            </>
          )}
          {phraseId !== null && `Pass phrase “${phraseId}” · `}
          {statusText}
        </>
      }
      actions={
        <>
          {submission && <a href={buildHref("submissions", submission.id)}>Read and mark the work</a>}
          <PrintButton />
        </>
      }
    >
      <div class="report">
        <div class="stack">
          {can.verify && !closedAt && phraseId === null && <TrustCard sessionId={id} onRefresh={reload} />}
          <AsyncContent state={verificationState} subject="the finding">
            {(verification) =>
              verification ? (
                <VerdictCard verification={verification} />
              ) : (
                <p class="notice">Your key doesn't show findings. Ask your administrator if you need them.</p>
              )
            }
          </AsyncContent>
          <MessagesCard session={session} />
          {versions.length > 1 && <VersionsCard key={`${versions.length} ${closedAt}`} sessionId={id} />}
          <Evidence session={session} verification={verificationState.data} />
          {verificationState.data && phraseId === null && (
            <ComparedWorkCard session={session} engineVersion={verificationState.data.engineVersion} />
          )}
        </div>
        <div class="stack">
          {can.review && (
            <DecisionCard
              session={session}
              verification={verificationState.data}
              onChanged={reload}
              onConflict={reloadAll}
            />
          )}
          {submission && <MarkCard submission={submission} onChanged={reload} />}
          <EnrollCard session={session} verification={verificationState.data} onChanged={reload} />
          <DetailsCard session={session} verification={verificationState.data} />
        </div>
      </div>
      <ReportNotes />
    </Page>
  );
}
