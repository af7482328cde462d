import type { App } from "../services/app.js";
import type { Caller } from "../services/auth/authenticate.js";
import { CourseworkReader } from "../services/coursework/coursework-reader.js";
import type { TrustFeed } from "../services/monitoring/trust-feed.js";
import { RequestReader } from "../services/queries/request-reader.js";
import { RequestScope } from "../services/queries/request-scope.js";

export interface Context {
  app: App;
  actor: Caller;
  reader: RequestReader;
  /** Creates the reader on first use, since most requests are batches of events. */
  getCoursework(): CourseworkReader;
  scope: RequestScope;
}

export function createContext(app: App, actor: Caller): Context {
  const scope = new RequestScope(app, actor);
  let coursework: CourseworkReader | undefined;
  return {
    app: scope.app,
    actor,
    reader: new RequestReader(scope.app, actor),
    scope,
    getCoursework: () => (coursework ??= new CourseworkReader(scope.app, actor)),
  };
}

/** The context of a subscription, which can outlive the credential that started it. */
export interface SocketContext extends Context {
  /** Rejects if the connection's credential has expired or been revoked. */
  reauthenticate(): Promise<Caller>;
  trustFeed: TrustFeed;
}
