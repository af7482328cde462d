import type { VNode } from "preact";
import { useViewer } from "../api/viewer.js";
import { CandidatesCard } from "../candidates/CandidatesCard.js";
import { formatDateTime } from "../messages/format.js";
import { buildHref } from "../shell/route.js";
import { RhythmCard } from "./RhythmCard.js";
import type { Session, Verification } from "./session.js";
import { TextCard } from "./TextCard.js";
import { TimelineCard } from "./TimelineCard.js";

/** The cards that support a finding, limited by the session's storage policy and the viewer's permissions. */
export function Evidence({ session, verification }: { session: Session; verification?: Verification | null }): VNode {
  const { can } = useViewer();
  const { id, user, phraseId, storagePolicy, textDeletedAt, submission } = session;
  const ranges = verification ?? undefined;
  if (storagePolicy === "SECRET")
    return <p class="notice">This phrase is the student's secret, so its keys were never stored.</p>;
  if (session.draft) return <p class="notice">This is a draft. Only the student can read it until they hand it in.</p>;
  if (textDeletedAt) {
    return (
      <p class="notice">
        The text and keystrokes were deleted on {formatDateTime(textDeletedAt)}, as your institution has chosen. The
        finding is the one made before that.{" "}
        {submission && <a href={buildHref("submissions", submission.id)}>Read the work as handed in</a>}
      </p>
    );
  }
  const hasRhythm = phraseId === null && typeof verification?.score === "number";
  return (
    <>
      <TextCard session={session} ranges={ranges} />
      {can.readText && <TimelineCard session={session} ranges={ranges} />}
      {can.readText && hasRhythm && <RhythmCard sessionId={id} />}
      {can.identify && <CandidatesCard sessionId={id} userId={user.id} />}
    </>
  );
}
