import type { VNode } from "preact";
import { LIMITS } from "../../../src/common/limits.js";
import { AdminPage } from "../admin/AdminPage.js";
import { launchedAssignmentId } from "../api/client.js";
import { useViewer, type Viewer } from "../api/viewer.js";
import { NotFound } from "../components/NotFound.js";
import { Page } from "../components/Page.js";
import { CoursePage } from "../courses/CoursePage.js";
import { CoursesPage } from "../courses/CoursesPage.js";
import { AssignmentPage } from "../coursework/AssignmentPage.js";
import { SubmissionPage } from "../coursework/SubmissionPage.js";
import { SessionQueue } from "../queue/SessionQueue.js";
import { SessionPage } from "../session/SessionPage.js";
import { StudentPage } from "../student/StudentPage.js";
import { TrialPage } from "../trial/TrialPage.js";
import { useRoute } from "./route.js";

/** A viewer whose key is confined to a session, user or course starts on its page. */
function getHomePath({ sessionId, userId, courseId }: Viewer): string[] {
  if (launchedAssignmentId) return ["assignments", launchedAssignmentId];
  if (sessionId) return ["sessions", sessionId];
  if (userId) return ["students", userId];
  return courseId ? ["courses", courseId] : ["courses"];
}

/** The server rejects any other ID as invalid, which would be shown as a raw error. */
function isPossibleId(id: string): boolean {
  return id.length <= LIMITS.nameLength && !/\p{Cc}/u.test(id);
}

export function Routes(): VNode {
  const viewer = useViewer();
  const { path } = useRoute();
  const [section, id, tab] = path.length > 0 ? path : getHomePath(viewer);
  if (viewer.scopes.length === 0) {
    return (
      <Page title="You have no role yet">
        <p>Ask your administrator to give you one, then reload this page.</p>
      </Page>
    );
  }
  if (!viewer.can.browse) {
    return (
      <Page title="This key can't review work">
        <p>It can only send typing. Ask your administrator for a reviewer's key, then sign in with that.</p>
      </Page>
    );
  }
  if (id && !isPossibleId(id)) return <NotFound noun="page" />;
  if (section === "admin" && viewer.can.administer) return <AdminPage tab={id} />;
  if (section === "courses") return id ? <CoursePage key={id} id={id} tab={tab} /> : <CoursesPage />;
  if (section === "students" && id) return <StudentPage key={id} id={id} />;
  if (section === "sessions" && id) return <SessionPage key={id} id={id} />;
  if (section === "assignments" && id && viewer.can.readText) return <AssignmentPage key={id} id={id} />;
  if (section === "submissions" && id && viewer.can.readText) return <SubmissionPage key={id} id={id} />;
  if (section === "try" && viewer.can.runTrial) return <TrialPage />;
  if (section !== "sessions") return <NotFound noun="page" />;
  return (
    <Page title="All sessions" subtitle="From every course, and those that belong to none.">
      <SessionQueue scope={{}} />
    </Page>
  );
}
