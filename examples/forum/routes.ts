import { randomUUID } from "node:crypto";
import { type Request, Router } from "express";
import xss from "xss";
import { type Post, posts } from "./course.js";
import { enrollPost, submitPost, issueRecorderToken } from "./keywitness.js";
import { logIn, findCurrentPerson } from "./login.js";
import { renderForumPage, renderLoginPage, renderWritingPage } from "./pages.js";

/** The tags that the editor's toolbar produces, without attributes. Other tags are escaped. */
const ALLOWED_TAGS = { p: [], br: [], strong: [], em: [], blockquote: [] };

/** Returns the post only to its author. The user comes from the login, never from data that the page sends. */
function findOwnPost(request: Request<{ id: string }>): Post | undefined {
  const post = posts.get(request.params.id);
  return post?.author === findCurrentPerson(request) ? post : undefined;
}

export const routes = Router();

routes.get("/login", (_, response) => response.send(renderLoginPage()));
routes.post("/login", logIn);

routes.get("/", (request, response) => {
  const reader = findCurrentPerson(request);
  if (!reader) return response.redirect("/login");
  const published = [...posts.values()].filter(({ html }) => html !== null);
  response.send(renderForumPage(reader, published));
});

// Each draft has its own URL, so that a reload or a later edit continues the same session.
routes.post("/drafts", (request, response) => {
  const author = findCurrentPerson(request);
  if (!author) return response.redirect(303, "/login");
  const id = randomUUID();
  posts.set(id, { id, author, html: null });
  response.redirect(303, `/drafts/${id}`);
});

routes.get("/drafts/:id", (request, response, next) => {
  const post = findOwnPost(request);
  if (!post) return next();
  response.send(renderWritingPage(post));
});

routes.post("/drafts/:id/token", async (request, response, next) => {
  const post = findOwnPost(request);
  if (!post) return next();
  response.json({ token: await issueRecorderToken(post) });
});

routes.post("/drafts/:id", (request, response, next) => {
  const post = findOwnPost(request);
  if (!post) return next();
  // Keywitness receives the sanitized text, so that it verifies what readers see.
  const html = xss(String(request.body?.html ?? ""), { whiteList: ALLOWED_TAGS });
  if (post.html !== html) Object.assign(post, { html, result: undefined, errorMessage: undefined });
  // Not awaited: posting must not be delayed by Keywitness or fail because of it.
  void submitPost(post);
  response.redirect(303, "/");
});

routes.post("/posts/:id/enroll", async (request, response, next) => {
  const post = posts.get(request.params.id);
  if (!post?.result || !findCurrentPerson(request)?.isTeacher) return next();
  await enrollPost(post);
  response.redirect(303, "/");
});
