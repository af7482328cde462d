// Every value is passed through `escape`, except a post's HTML, which is sanitized on submission.
import escape from "escape-html";
import { COURSE, PEOPLE, type Person, type Post, type Result } from "./course.js";
import { KEYWITNESS_URL } from "./settings.js";

function renderPage(content: string): string {
  return `<!doctype html>
    <html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escape(COURSE.name)}</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/style.css">
    <main><h1><a href="/">${escape(COURSE.name)}</a></h1>${content}</main>`;
}

export function renderMessagePage(message: string): string {
  return renderPage(`<p role="alert">${escape(message)}</p>`);
}

export function renderLoginPage(): string {
  const buttons = PEOPLE.map(({ id, name }) => `<button name="id" value="${escape(id)}">${escape(name)}</button>`);
  return renderPage(`
    <h2>Stand-in login</h2>
    <p>This example has no passwords. Choose whom to be.</p>
    <form method="post" action="/login">${buttons.join(" ")}</form>`);
}

export function renderWritingPage({ id, author, html }: Post): string {
  return renderPage(`
    <p>Your keys and their timing are recorded in this box, and nowhere else, to check that the post is your own.</p>
    <form method="post">
      <label for="post">Your post</label>
      <textarea id="post" name="html">${escape(html ?? "")}</textarea>
      <p><button>Post</button></p>
    </form>
    <script src="/tinymce/tinymce.min.js"></script>
    <script src="/editor.js"></script>
    <script
      async
      src="${escape(KEYWITNESS_URL)}/recorder.js"
      data-field="#post"
      data-session-id="${escape(id)}"
      data-user-id="${escape(author.id)}"
      data-token-url="/drafts/${escape(id)}/token"
    ></script>`);
}

function renderResult({
  version,
  finding,
  accountedFor,
  reasons,
  needsALook,
  hasFlaggedEarlierVersion,
}: Result): string {
  const notes = reasons.map(({ message }) => message);
  if (accountedFor !== null) notes.push(`Recorded typing accounts for ${Math.round(100 * accountedFor)}% of the text.`);
  if (version > 1) notes.push(`This is version ${version} of the post.`);
  if (hasFlaggedEarlierVersion) notes.push("An earlier version needed a look.");
  return `
    <p>${needsALook ? "<strong>Needs a look.</strong>" : ""} ${escape(finding.label)}. ${escape(finding.message)}</p>
    <ul>${notes.map((note) => `<li>${escape(note)}</li>`).join("")}</ul>`;
}

function renderTeacherPanel({ id, author, result, errorMessage, isEnrolled }: Post): string {
  if (!result) return `<aside><p>${escape(errorMessage ?? "No result yet. Reload in a moment.")}</p></aside>`;
  const enrollmentHtml = isEnrolled
    ? `<p>Enrolled as ${escape(author.name)}'s own typing.</p>`
    : `<form method="post" action="/posts/${escape(id)}/enroll">
         <button>I saw ${escape(author.name)} type this: enroll it</button>
       </form>`;
  return `<aside>${renderResult(result)}${enrollmentHtml}</aside>`;
}

/** Without a field, the recorder only sends the typing that an outage left queued in this browser. */
function renderBacklogScript({ id }: Person): string {
  return `<script async src="${escape(KEYWITNESS_URL)}/recorder.js" data-user-id="${escape(id)}"></script>`;
}

/** Students see no findings, because the feedback would help them learn to imitate a typing rhythm. */
export function renderForumPage(reader: Person, posts: Post[]): string {
  const articles = posts.map(
    (post) => `
      <article>
        <h2>${escape(post.author.name)}</h2>
        <div class="post">${post.html}</div>
        ${reader === post.author ? `<p><a href="/drafts/${escape(post.id)}">Edit</a></p>` : ""}
        ${reader.isTeacher ? renderTeacherPanel(post) : ""}
      </article>`,
  );
  return renderPage(`
    <p>Stand-in login: ${escape(reader.name)}. <a href="/login">Be someone else</a></p>
    ${reader.isTeacher ? "" : `<form method="post" action="/drafts"><button>Write a post</button></form>`}
    ${articles.join("") || "<p>Nobody has posted yet.</p>"}
    ${reader.isTeacher ? "" : renderBacklogScript(reader)}`);
}
