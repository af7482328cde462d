import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { Badge } from "../components/Badge.js";
import { formatCount } from "../messages/format.js";

export const ENROLLMENT_FRAGMENT = graphql(`
  fragment Enrollment on EnrollmentState {
    enough
    keystrokeCount
    keystrokesNeeded
    sessionCount
    unsupervisedSessionCount
    dayCount
  }
`);

type State = ResultOf<typeof ENROLLMENT_FRAGMENT>;

export function formatEnrolledTyping({ keystrokeCount, dayCount }: State): string {
  return formatCount(keystrokeCount, "keystroke") + (dayCount > 0 ? `, from ${formatCount(dayCount, "day")}` : "");
}

/** Only typing that was all supervised gets the tone `good`. */
export function EnrollmentBadge({ state }: { state: State }): VNode {
  const { enough, keystrokeCount, sessionCount, unsupervisedSessionCount } = state;
  if (keystrokeCount === 0) return <Badge tone="neutral">Not enrolled</Badge>;
  const amount = enough ? "Enough enrolled" : "Partly enrolled";
  if (unsupervisedSessionCount === 0) return <Badge tone={enough ? "good" : "neutral"}>{amount}, supervised</Badge>;
  return (
    <Badge tone="unsupervised">
      {amount}, {unsupervisedSessionCount < sessionCount ? "some unsupervised" : "unsupervised"}
    </Badge>
  );
}

interface SessionProps {
  enrollment: { supervised: boolean };
  inProfile?: boolean;
  phraseId?: string | null;
}

export function SessionEnrollmentBadge({ enrollment, inProfile = true, phraseId }: SessionProps): VNode {
  if (!inProfile && !phraseId) return <Badge tone="neutral">Enrolled, but not used</Badge>;
  return enrollment.supervised ? (
    <Badge tone="good">Enrolled, supervised</Badge>
  ) : (
    <Badge tone="unsupervised">Enrolled, unsupervised</Badge>
  );
}

export function EnrollmentSummary({ state }: { state: State }): VNode {
  const { enough, keystrokeCount, keystrokesNeeded, sessionCount, unsupervisedSessionCount, dayCount } = state;
  return (
    <div class="stack tight">
      <EnrollmentBadge state={state} />
      {keystrokeCount > 0 && (
        <p>
          Their usual rhythm is known from {formatCount(keystrokeCount, "keystroke")} in{" "}
          {formatCount(sessionCount, "session")}.
        </p>
      )}
      {!enough && (
        <>
          <progress aria-label="Enrolled typing" value={keystrokeCount} max={keystrokeCount + keystrokesNeeded} />
          <p>
            Firm findings need {formatCount(keystrokesNeeded, "more keystroke")}. Run an enrolment activity in class, or
            enrol a session that you saw them type.
          </p>
        </>
      )}
      {enough && dayCount === 1 && (
        <p class="muted">It is all from one day. Typing from a second day would let more of their work be decided.</p>
      )}
      {unsupervisedSessionCount > 0 && (
        <p class="notice">
          {unsupervisedSessionCount < sessionCount ? "Some of it" : "It"} was enrolled with nobody watching, so it may
          not be their own. If you saw a session typed, open it and confirm that.
        </p>
      )}
    </div>
  );
}
