import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type RequestHandler, type Response, Router } from "express";
import { Kind } from "graphql";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { type Context, createContext } from "../../resolvers/context.js";
import { schema } from "../../resolvers/index.js";
import type { App } from "../../services/app.js";
import { requireAuthentication } from "../middleware/authentication.js";
import { limitServerConcurrency, limitTokenConcurrency } from "../middleware/concurrency-limit.js";
import { createCorsMiddleware } from "../middleware/cors.js";
import { preventCrossSiteGet } from "../middleware/csrf-prevention.js";
import { observeRequest } from "../middleware/observe-request.js";
import { limitRequestRate } from "../middleware/rate-limit.js";
import { formatGraphqlError } from "../public-errors.js";
import { checkQueryLimits } from "../query-limits.js";
import { addRequestEndListener } from "../request-end.js";

type HttpContext = Context & { response: Response };

/** Once a query's cost budget is exhausted, every remaining field fails with the same error. */
const MAX_ERROR_COUNT = 20;

/** Stores the first root field's name for `observeRequest`, cancels a query when its caller leaves, and truncates the errors. */
const requestPlugin: ApolloServerPlugin<HttpContext> = {
  requestDidStart: async () => ({
    async didResolveOperation({ operation, contextValue: { response, scope } }) {
      const firstSelection = operation?.selectionSet.selections[0];
      if (firstSelection?.kind === Kind.FIELD) response.locals.rootField = firstSelection.name.value;
      if (operation?.operation === "query") addRequestEndListener(response, scope.startQuery());
    },
    async willSendResponse({ response: { body } }) {
      if (body.kind === "single" && body.singleResult.errors) {
        body.singleResult.errors = body.singleResult.errors.slice(0, MAX_ERROR_COUNT);
      }
    },
  }),
};

const checkRequest: RequestHandler = (request, response, next) => {
  response.set("Cache-Control", "no-store");
  if (request.method === "GET") {
    // Apollo reads the query string in this way. `request.query` omits all parameters after the 1,000th.
    checkQueryLimits(new URLSearchParams(/\?[^#]*/.exec(request.url)?.[0]).get("query"));
  } else if (request.method === "POST" && request.body) {
    checkQueryLimits(request.body.query);
  } else {
    throw new ApiError("BAD_USER_INPUT", "Send a POST with `Content-Type: application/json`, or a query by GET.");
  }
  next();
};

export async function createGraphqlRouter(app: App): Promise<Router> {
  const apolloServer = new ApolloServer<HttpContext>({
    schema,
    formatError: formatGraphqlError,
    // `preventCrossSiteGet` replaces it. Apollo's check would reject a GET that has only a bearer token.
    csrfPrevention: false,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    // Disabled explicitly, so that no environment variable can turn on reporting to Apollo or its hosted landing page.
    plugins: [
      requestPlugin,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apolloServer.start();
  const executeOperation = expressMiddleware(apolloServer, {
    context: async ({ res }) => ({ ...createContext(app, res.locals.actor), response: res }),
  });
  return Router().use(
    observeRequest,
    createCorsMiddleware(app),
    preventCrossSiteGet,
    limitServerConcurrency(),
    requireAuthentication(app),
    limitRequestRate(),
    limitTokenConcurrency(),
    express.json({ limit: LIMITS.bodyBytes }),
    checkRequest,
    executeOperation,
  );
}
