import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { SIGN_IN_POLL_INTERVAL_MS, watchSignIn } from "../../shared/sign-in-watch.js";
import { isUnauthenticatedError, launchToken } from "../api/client.js";
import { beginSignIn, type SignInState } from "../api/current-sign-in.js";
import { getInvitationFromUrl, getTicketFromUrl, signInWithTicket } from "../api/sign-in.js";
import { useLoad } from "../api/use-load.js";
import { checkSignIn, loadViewer, type Viewer, ViewerContext } from "../api/viewer.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Page } from "../components/Page.js";
import { useRoute } from "./route.js";
import { Routes } from "./Routes.js";
import { Invitation, openPlaygroundIfRequested, SignIn } from "./SignIn.js";
import { TopBar } from "./TopBar.js";

/** If the ticket is rejected, as when a sign-in link is opened twice, an existing sign-in cookie is used instead. */
function authenticateViewer(): Promise<Viewer> {
  return signInWithTicket().then(loadViewer, (ticketError) => loadViewer().catch(() => Promise.reject(ticketError)));
}

/** Shows the UI for `viewer`, and calls `onEnded` after a sign-out, a revocation, an expiry or another key's sign-in. */
function SignedInApp({ viewer, onEnded }: { viewer: Viewer; onEnded(): void }): VNode {
  const [signIn] = useState<SignInState>(() => beginSignIn(viewer.id));
  useLayoutEffect(() => {
    openPlaygroundIfRequested();
    signIn.signal.addEventListener("abort", onEnded);
    // A network failure doesn't end the sign-in, so it is ignored.
    const stopWatching = watchSignIn(() => void checkSignIn(signIn).catch(() => {}), SIGN_IN_POLL_INTERVAL_MS);
    return () => {
      stopWatching();
      signIn.signal.removeEventListener("abort", onEnded);
    };
  }, []);
  return (
    <ViewerContext.Provider value={viewer}>
      <TopBar onSignedOut={signIn.end} />
      <main>
        <Routes />
      </main>
    </ViewerContext.Provider>
  );
}

export function App(): VNode {
  const viewer = useLoad(authenticateViewer, []);
  // Opening a sign-in link in a tab that already shows the UI changes only the URL fragment, with no page load.
  useEffect(() => addEventListener("hashchange", () => getTicketFromUrl() !== null && viewer.reload()), []);

  useRoute();
  const invitation = getInvitationFromUrl();
  function finishInvitation(): void {
    location.replace("#/");
    viewer.reload();
  }

  if (invitation !== null) return <Invitation secret={invitation} onSignedIn={finishInvitation} />;
  if (viewer.data && !viewer.isLoading) return <SignedInApp viewer={viewer.data} onEnded={viewer.reload} />;
  if (viewer.error && !launchToken) {
    return (
      <SignIn
        initialError={isUnauthenticatedError(viewer.error) ? undefined : viewer.error}
        onSignedIn={viewer.reload}
      />
    );
  }
  return (
    <main>
      <Page title="Keywitness">
        <AsyncContent state={{ ...viewer, data: undefined }} subject="your courses">
          {() => null}
        </AsyncContent>
      </Page>
    </main>
  );
}
