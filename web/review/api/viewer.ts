import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { sendRequest } from "./client.js";
import type { SignInState } from "./current-sign-in.js";
import { type Enum, graphql, type ResultOf } from "./graphql.js";

const VIEWER_QUERY = graphql(`
  query Viewer {
    viewer {
      id
      name
      scopes
      courseId
      groups
      userId
      sessionId
    }
    viewerRoles {
      id
      kind
      courseId
      courseName
      groups
      current
    }
  }
`);

type Permission =
  "browse" | "verify" | "identify" | "readText" | "review" | "enroll" | "manageCourse" | "administer" | "runTrial";

export type Viewer = ResultOf<typeof VIEWER_QUERY>["viewer"] & {
  roles: ResultOf<typeof VIEWER_QUERY>["viewerRoles"];
  can: Record<Permission, boolean>;
};

const SIGN_IN_CHECK_QUERY = graphql(`
  query SignInCheck {
    viewer {
      id
    }
  }
`);

/** Rejects, and ends `signIn`, if it is no longer valid. If `signIn` is null, rejects unless somebody is signed in. */
export async function checkSignIn(signIn: SignInState | null): Promise<void> {
  await sendRequest(SIGN_IN_CHECK_QUERY, {}, signIn);
}

export async function loadViewer(): Promise<Viewer> {
  const { viewer, viewerRoles: roles } = await sendRequest(VIEWER_QUERY, {}, null);
  const hasAnyScope = (...scopes: Enum<"Scope">[]): boolean => scopes.some((scope) => viewer.scopes.includes(scope));
  const isConfined = Boolean(viewer.courseId ?? viewer.userId ?? viewer.sessionId);
  const can = {
    browse: hasAnyScope("ENROLL", "VERIFY", "IDENTIFY", "READ_TEXT", "REVIEW", "ADMIN"),
    verify: hasAnyScope("VERIFY", "IDENTIFY"),
    identify: hasAnyScope("IDENTIFY"),
    readText: hasAnyScope("READ_TEXT"),
    review: hasAnyScope("REVIEW"),
    enroll: hasAnyScope("ENROLL"),
    manageCourse:
      hasAnyScope("REVIEW") &&
      hasAnyScope("READ_TEXT") &&
      !(viewer.userId ?? viewer.sessionId) &&
      viewer.groups.length === 0,
    administer: hasAnyScope("ADMIN"),
    runTrial: hasAnyScope("INGEST") && hasAnyScope("ENROLL") && hasAnyScope("VERIFY", "IDENTIFY") && !isConfined,
  };
  return { ...viewer, roles, can };
}

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  return useContext(ViewerContext) as Viewer;
}
