import express, { type RequestHandler, Router } from "express";
import helmet from "helmet";
import type { Settings } from "../../common/config.js";
import { resolvePackagePath } from "../../common/paths.js";
import { createContentSecurityPolicy } from "../middleware/security-headers.js";

/** Vite puts a content hash in the name of every file under `assets`, so those files never change. */
const HASHED_ASSET_PATH = /[\\/]assets[\\/][^\\/]+$/;

/** Serves the build output of the directory `web/<webAppName>`. */
export function serveWebApp(webAppName: string): RequestHandler {
  return express.static(resolvePackagePath(`dist/web/${webAppName}`), {
    setHeaders: (response, path) => {
      if (HASHED_ASSET_PATH.test(path)) response.setHeader("Cache-Control", "public, max-age=31536000, immutable");
    },
  });
}

export function createStaticFilesRouter({ isDemo = false }: Settings): Router {
  // GraphiQL's editor injects style elements, and its fonts are data URLs.
  const playgroundPolicy = createContentSecurityPolicy({
    styleSrc: ["'self'", "'unsafe-inline'"],
    fontSrc: ["'self'", "data:"],
    workerSrc: ["'self'", "blob:"],
  });
  const allowCrossOriginLoading = helmet.crossOriginResourcePolicy({ policy: "cross-origin" });
  return Router()
    .get("/recorder.js", allowCrossOriginLoading, serveWebApp("recorder"))
    .get("/playground/config.json", (_request, response) => void response.json({ isDemo }))
    .use("/playground", playgroundPolicy, serveWebApp("playground"))
    .use(serveWebApp("review"));
}
