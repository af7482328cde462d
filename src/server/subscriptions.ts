import type { IncomingMessage, Server } from "node:http";
import { type DocumentNode, getOperationAST, GraphQLError, type GraphQLFormattedError, validate } from "graphql";
import { useServer } from "graphql-ws/use/ws";
import { WebSocketServer } from "ws";
import { ApiError } from "../common/errors.js";
import { LIMITS } from "../common/limits.js";
import { checkLimit } from "../common/validation.js";
import { createContext, type SocketContext } from "../resolvers/context.js";
import { schema } from "../resolvers/index.js";
import type { App } from "../services/app.js";
import type { Caller } from "../services/auth/authenticate.js";
import { TrustFeed } from "../services/monitoring/trust-feed.js";
import { authenticateRequest } from "./middleware/authentication.js";
import { formatGraphqlError } from "./public-errors.js";
import { parseQueryWithinLimits } from "./query-limits.js";

/** A WebSocket accepts only subscriptions, whose queries are short. */
const MAX_MESSAGE_BYTES = 4_096;

interface Connection {
  connectionParams?: Readonly<Record<string, unknown>>;
  subscriptions: Record<string, unknown>;
  extra: { request: IncomingMessage };
}

function authenticateConnection(app: App, { connectionParams, extra }: Connection): Promise<Caller> {
  const getString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  return authenticateRequest(app, extra.request, {
    authorization: getString(connectionParams?.authorization ?? connectionParams?.Authorization),
    viewerId: getString(connectionParams?.viewerId),
    roleId: getString(connectionParams?.roleId),
  });
}

function formatErrors(errors: readonly GraphQLError[]): GraphQLFormattedError[] {
  return errors.map((error) => formatGraphqlError(error.toJSON(), error));
}

/** The empty `path` makes `formatGraphqlError` report `error` as it would a resolver's error. */
function toGraphqlError(error: unknown): GraphQLError {
  return error instanceof GraphQLError ? error : new GraphQLError("", { originalError: error as Error, path: [] });
}

function checkSubscription(connection: Connection, document: DocumentNode, operationName?: string | null): void {
  if (getOperationAST(document, operationName)?.operation !== "subscription") {
    throw new ApiError("BAD_USER_INPUT", "A WebSocket accepts only subscriptions. Send other operations by POST.");
  }
  // The count includes the new subscription.
  const subscriptionCount = Object.keys(connection.subscriptions).length;
  checkLimit("The WebSocket", subscriptionCount, LIMITS.subscriptionsPerSocket, "subscriptions");
}

/** Serves the graphql-ws protocol at /graphql. Returns a function that closes every WebSocket. */
export function serveSubscriptions(app: App, server: Server): () => Promise<void> {
  const webSocketServer = new WebSocketServer({ server, path: "/graphql", maxPayload: MAX_MESSAGE_BYTES });
  const trustFeed = new TrustFeed(app);

  async function createSocketContext(connection: Connection): Promise<SocketContext> {
    const authenticate = (): Promise<Caller> => authenticateConnection(app, connection);
    return { ...createContext(app, await authenticate()), reauthenticate: authenticate, trustFeed };
  }

  const { dispose } = useServer(
    {
      onConnect: (connection) =>
        authenticateConnection(app, connection).then(
          () => true,
          () => false,
        ),
      async onSubscribe(connection, _id, { query, operationName, variables }) {
        try {
          const document = parseQueryWithinLimits(query);
          checkSubscription(connection, document, operationName);
          const validationErrors = validate(schema, document);
          if (validationErrors.length > 0) return validationErrors;
          const contextValue = await createSocketContext(connection);
          return { schema, document, operationName, variableValues: variables, contextValue };
        } catch (error) {
          return [toGraphqlError(error)];
        }
      },
      onNext: (_connection, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors && formatErrors(errors),
      }),
      onError: (_connection, _id, _payload, errors) => formatErrors(errors),
    },
    webSocketServer,
  );
  return async () => void (await dispose());
}
