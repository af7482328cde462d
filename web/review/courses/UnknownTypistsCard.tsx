import { groups } from "d3-array";
import type { VNode } from "preact";
import { type Enum, graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { Disclosure } from "../components/Disclosure.js";
import { SessionLink, StudentLink } from "../components/links.js";
import { formatCount, formatNumber } from "../messages/format.js";

const LISTED_SESSION_FRAGMENT = graphql(`
  fragment ListedSession on Session {
    id
    user {
      id
      name
    }
    submission @include(if: $readText) {
      assignmentTitle
    }
  }
`);

const COMPARISON_QUERY = graphql(
  `
    query TypistComparison($courseId: ID!, $readText: Boolean!) {
      typistComparison(courseId: $courseId) {
        comparedCount
        groups {
          author {
            id
            name
          }
          ranges {
            wholeSession
            enrolled
            session {
              ...ListedSession
            }
          }
        }
        uncompared {
          reason
          count
          sessions {
            ...ListedSession
          }
        }
      }
    }
  `,
  [LISTED_SESSION_FRAGMENT],
);

type Comparison = ResultOf<typeof COMPARISON_QUERY>["typistComparison"];
type TypistGroup = Comparison["groups"][number];

const HINT =
  "Looks for one rhythm in several students' work, including enrolled work and single passages. A shared scribe would show here too.";

const UNCOMPARED_LABELS: Record<Enum<"UncomparedReason">, string> = {
  TOO_LITTLE_TYPING: "Too little typing",
  UNCHECKABLE: "Typed in a way that shows no rhythm",
  TEXT_DELETED: "The keystrokes have been deleted",
  OVER_LIMIT: "Beyond the number that can be compared at once",
};

export function UnknownTypistsCard({ courseId }: { courseId: string }): VNode {
  return (
    <Card title="Work that is typed alike" hint={HINT} class="screen-only">
      <Disclosure showLabel="Look across the course" hideLabel="Hide">
        <ComparisonReport courseId={courseId} />
      </Disclosure>
    </Card>
  );
}

function formatSummary({ comparedCount, groups }: Comparison): string {
  if (comparedCount < 2) return "There isn't enough work to compare yet.";
  const outcome = groups.length > 0 ? "" : " No rhythm was found in more than one student's work.";
  return `${formatNumber(comparedCount)} sessions were compared.${outcome}`;
}

function ComparisonReport({ courseId }: { courseId: string }): VNode {
  const { readText } = useViewer().can;
  return (
    <AsyncContent
      state={useQuery(COMPARISON_QUERY, { courseId, readText })}
      subject="the comparison, which can take a while"
    >
      {({ typistComparison: comparison }) => (
        <>
          <p>{formatSummary(comparison)}</p>
          {comparison.groups.map((group, index) => (
            <GroupNotice key={index} group={group} />
          ))}
          {comparison.uncompared.length > 0 && <UncomparedList uncompared={comparison.uncompared} />}
        </>
      )}
    </AsyncContent>
  );
}

function SessionAndStudent({ session }: { session: ResultOf<typeof LISTED_SESSION_FRAGMENT> }): VNode {
  return (
    <>
      <SessionLink id={session.id} title={session.submission?.assignmentTitle} /> · <StudentLink user={session.user} />
    </>
  );
}

function describeRanges(sessionRanges: TypistGroup["ranges"]): string {
  const [{ wholeSession, enrolled }] = sessionRanges;
  const notes = [!wholeSession && formatCount(sessionRanges.length, "passage"), enrolled && "enrolled"];
  return notes.map((note) => (note ? ` · ${note}` : "")).join("");
}

function GroupNotice({ group }: { group: TypistGroup }): VNode {
  const { author } = group;
  // The author's own work is not in question.
  const ranges = group.ranges.filter(({ session }) => session.user.id !== author?.id);
  const hasDoubtfulEnrollment = ranges.some(({ enrolled }) => enrolled);
  return (
    <div class="notice stack tight">
      <p>
        {author ? (
          <>
            This work resembles the typing that <StudentLink user={author} /> was seen to do.
          </>
        ) : (
          "These resemble each other."
        )}{" "}
        That is a reason to ask, not proof.
      </p>
      <ul>
        {groups(ranges, ({ session }) => session.id).map(([id, sessionRanges]) => (
          <li key={id}>
            <SessionAndStudent session={sessionRanges[0].session} />
            {describeRanges(sessionRanges)}
          </li>
        ))}
      </ul>
      {hasDoubtfulEnrollment && (
        <p class="small">
          Findings rest on enrolled work. If you can't vouch for one of these, un-enrol it, and enrol work that you saw
          the student type.
        </p>
      )}
    </div>
  );
}

function UncomparedList({ uncompared }: Pick<Comparison, "uncompared">): VNode {
  return (
    <div class="stack tight">
      <h3>What couldn't be compared</h3>
      {uncompared.map(({ reason, count, sessions }) => (
        <details key={reason}>
          <summary>
            {UNCOMPARED_LABELS[reason]}: {formatCount(count, "session")}
          </summary>
          <ul>
            {sessions.map((session) => (
              <li key={session.id}>
                <SessionAndStudent session={session} />
              </li>
            ))}
            {count > sessions.length && <li>and {formatNumber(count - sessions.length)} more</li>}
          </ul>
        </details>
      ))}
    </div>
  );
}
