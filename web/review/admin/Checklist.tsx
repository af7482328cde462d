import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { usePolling } from "../api/use-polling.js";
import { useViewer } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Badge } from "../components/Badge.js";
import { Card } from "../components/Card.js";
import { formatCount } from "../messages/format.js";
import { buildHref } from "../shell/route.js";

const SETUP_QUERY = graphql(`
  query Setup($readText: Boolean!) {
    institution {
      publicUrl
      retentionDays
      notice {
        version
      }
    }
    ltiPlatforms {
      enabled
      deploymentIds
      lastLaunchAt
    }
    staff {
      id
    }
    courses {
      totalCount
      nodes {
        assignments @include(if: $readText) {
          id
        }
      }
    }
    sessions(first: 0) {
      totalCount
    }
    users(first: 0, filter: { hasProfile: true }) {
      totalCount
    }
  }
`);

const POLL_INTERVAL_MS = 5_000;

interface Step {
  title: string;
  isDone: boolean;
  text: string;
  /** The route at which the step is taken. */
  href?: string;
}

function listSteps({
  institution,
  ltiPlatforms,
  staff,
  courses,
  sessions,
  users,
}: ResultOf<typeof SETUP_QUERY>): Step[] {
  const platforms = ltiPlatforms.filter(({ enabled }) => enabled);
  const usesLinksOnly = ltiPlatforms.length === 0 && courses.totalCount > 0;
  const { publicUrl } = institution;
  return [
    {
      title: "Give the server its address",
      isDone: publicUrl !== null,
      text: publicUrl
        ? `Students and platforms reach it at ${publicUrl}.`
        : "Serve Keywitness over HTTPS, set KEYWITNESS_PUBLIC_URL to that address, and restart it.",
    },
    {
      title: "Publish your notice",
      isDone: institution.notice !== null,
      text: "Students read it before anything is recorded.",
      href: buildHref("admin", "privacy"),
    },
    {
      title: "Choose how long typing is kept",
      isDone: institution.retentionDays !== null,
      text: "Without a limit, it is kept until you erase it.",
      href: buildHref("admin", "privacy"),
    },
    {
      title: "Add your staff",
      isDone: staff.length > 0,
      text: "Begin with yourself, so that the audit log has your name. Teachers who come from a platform need no account.",
      href: buildHref("admin", "staff"),
    },
    {
      title: "Connect a learning platform, or add a course",
      isDone: usesLinksOnly || platforms.some(({ deploymentIds }) => deploymentIds.length > 0),
      text: "Register it by a link, or by hand. Without a platform, add a course and its students under Courses.",
      href: buildHref("admin", "platforms"),
    },
    {
      title: "Set an enrolment activity",
      isDone: usesLinksOnly
        ? courses.nodes.some(({ assignments = [] }) => assignments.length > 0)
        : platforms.some(({ lastLaunchAt }) => lastLaunchAt !== null),
      text: usesLinksOnly
        ? "Open the course's Assignments tab, set the activity, and create its links."
        : "As a teacher in the platform, add Keywitness to a test course as an activity.",
    },
    {
      title: "Type as a student",
      isDone: sessions.totalCount > 0,
      text: "Open that activity as a test student, agree to be recorded, and write until the bar is full.",
    },
    {
      title: "Confirm the first enrolment",
      isDone: users.totalCount > 0,
      text: "Open the activity as the teacher, tick the student, and confirm.",
    },
  ];
}

export function Checklist(): VNode {
  const loadState = useQuery(SETUP_QUERY, { readText: useViewer().can.readText });
  const steps = loadState.data && listSteps(loadState.data);
  const remainingCount = steps?.filter(({ isDone }) => !isDone).length;
  usePolling(loadState, POLL_INTERVAL_MS, remainingCount !== 0);
  return (
    <AsyncContent state={loadState} subject="the checklist">
      {() => (
        <Card
          title={remainingCount ? `${formatCount(remainingCount, "step")} to go` : "Keywitness is ready for a class"}
          hint="Each step is ticked when the server sees it done."
        >
          <ol class="checklist">
            {steps?.map(({ title, isDone, text, href }) => (
              <li key={title}>
                <Badge tone={isDone ? "good" : "neutral"}>{isDone ? "Done" : "To do"}</Badge>
                <div>
                  <h3>{href ? <a href={href}>{title}</a> : title}</h3>
                  <p class="muted small">{text}</p>
                </div>
              </li>
            ))}
          </ol>
        </Card>
      )}
    </AsyncContent>
  );
}
