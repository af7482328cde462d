// The examples name the demo's data. On another server, those IDs are replaced by ones that the viewer can see.
import { queryApi } from "./account.js";

const SESSIONS_QUERY = `query ($filter: SessionFilter) {
  sessions(filter: $filter, first: 25) { nodes { id phraseId textDeletedAt draft course { id } user { id hasProfile } } }
}`;
const DEMO_ID_PATTERN = /"(essay-[a-z-]+|student-1|simulated-class)"/g;
/** The leading comment lines, from the first that describes the demo's data. */
const DEMO_COMMENT_PATTERN = /^# In the demo\b.*\n(#.*\n)*/m;
const NO_DATA_COMMENT = "# You can see no data for this query yet. Put in an ID when there is some.\n";

interface ListedSession {
  id: string;
  phraseId: string | null;
  textDeletedAt: string | null;
  draft: boolean;
  course: { id: string } | null;
  user: { id: string; hasProfile: boolean };
}

export type ExampleIds = Record<"session" | "openSession" | "user" | "course", string | undefined>;

/** Prefers a session for which every example has something to show. */
async function findSession(closed: boolean): Promise<ListedSession | undefined> {
  const data = await queryApi<{ sessions: { nodes: ListedSession[] } }>(SESSIONS_QUERY, { filter: { closed } });
  const sessions = data?.sessions.nodes ?? [];
  const readable = sessions.filter(({ phraseId, textDeletedAt }) => phraseId === null && textDeletedAt === null);
  return readable.find(({ user, course, draft }) => user.hasProfile && course && !draft) ?? readable[0] ?? sessions[0];
}

export async function findExampleIds(): Promise<ExampleIds> {
  const [closed, open] = await Promise.all([findSession(true), findSession(false)]);
  const session = closed ?? open;
  const courses = session?.course
    ? null
    : await queryApi<{ courses: { nodes: { id: string }[] } }>("{ courses(first: 1) { nodes { id } } }");
  return {
    session: session?.id,
    openSession: (open ?? closed)?.id,
    user: session?.user.id,
    course: session?.course?.id ?? courses?.courses.nodes[0]?.id,
  };
}

export function substituteIds(query: string, ids: ExampleIds): string {
  const idsByDemoId: Partial<Record<string, string>> = {
    "student-1": ids.user,
    "simulated-class": ids.course,
    "essay-in-progress": ids.openSession,
  };
  let isComplete = true;
  const substituted = query.replace(DEMO_COMMENT_PATTERN, "").replace(DEMO_ID_PATTERN, (_, demoId: string) => {
    const id = demoId in idsByDemoId ? idsByDemoId[demoId] : ids.session;
    isComplete &&= id !== undefined;
    // A JSON string is also a GraphQL string.
    return JSON.stringify(id ?? "ID");
  });
  return isComplete ? substituted : NO_DATA_COMMENT + substituted;
}
