import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { StudentData } from "../../src/protocols/student-pages.js";
import { downloadFile } from "../shared/download.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { formatDateTime } from "./format.js";
import { ErrorAlert } from "./message.js";
import { WorkRecord } from "./work-record.js";

const TITLE = "What is held about you";
const DOWNLOAD_STYLE =
  "body{max-width:45rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 sans-serif}p{white-space:pre-wrap;unicode-bidi:plaintext}";

const ACCESS_LABELS: Record<StudentData["accesses"][number]["action"], string> = {
  VIEWED_RESULT: "A result was viewed",
  VIEWED_TEXT: "Your text was viewed",
  EXPORTED: "Your data was exported",
};

/** Saves the content of `container`, without its controls, as a page that needs no server. */
function downloadAsPage(container: HTMLElement): void {
  const page = document.implementation.createHTMLDocument(TITLE);
  page.documentElement.lang = "en";
  page.head.prepend(page.createElement("meta"));
  page.head.firstElementChild?.setAttribute("charset", "utf-8");
  page.body.append(container.cloneNode(true));
  page.querySelectorAll("form, button").forEach((control) => control.remove());
  page.querySelectorAll("details").forEach((details) => (details.open = true));
  const html = page.documentElement.outerHTML.replace("</head>", `<style>${DOWNLOAD_STYLE}</style></head>`);
  downloadFile("keywitness-my-data.html", new Blob([`<!doctype html>${html}`], { type: "text/html" }));
}

function describeRetention({ retentionDays, enrolledRetentionDays }: StudentData): string {
  const general =
    retentionDays === null
      ? "Recorded typing is kept until your institution erases it."
      : `Recorded typing is erased after ${retentionDays} days.`;
  return enrolledRetentionDays === null
    ? general
    : `${general} Enrolled typing is erased after ${enrolledRetentionDays} days.`;
}

function ListSection({ title, emptyText, items }: { title: string; emptyText: string; items: string[] }): JSX.Element {
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      {items.length === 0 ? (
        <p class="muted">{emptyText}</p>
      ) : (
        <ul>
          {items.map((item, index) => (
            <li key={index}>{item}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

function DataReport({ api, data }: { api: WritingApi; data: StudentData }): JSX.Element {
  const container = useRef<HTMLElement>(null);
  return (
    <section class="card stack" ref={container} aria-label={TITLE}>
      <div class="row space-between">
        <h2>{TITLE}</h2>
        <button onClick={() => container.current && downloadAsPage(container.current)}>Download a copy</button>
      </div>
      <p>
        You are known here as <bdi>{data.name ?? data.userId}</bdi>, with the ID{" "}
        <bdi class="identifier">{data.userId}</bdi>. {describeRetention(data)}
        {!data.includesAllCourses && " This page covers only the course that your link is for."}
      </p>
      <ListSection
        title="Courses"
        emptyText="None."
        items={data.courses.map(({ name, groups }) => (groups.length > 0 ? `${name} (${groups.join(", ")})` : name))}
      />
      <div class="stack tight">
        <h3>Your work</h3>
        {data.work.length === 0 && <p class="muted">None.</p>}
        <ul class="work-records">
          {data.work.map((record) => (
            <WorkRecord key={record.id} api={api} record={record} />
          ))}
        </ul>
      </div>
      <ListSection
        title="Your choices about recording"
        emptyText="You have made none."
        items={data.consentHistory.map(
          ({ given, decidedAt }) => `${given ? "Agreed" : "Declined"} on ${formatDateTime(decidedAt)}`,
        )}
      />
      <ListSection
        title="Access by staff and their systems"
        emptyText="None is on record."
        items={data.accesses.map(
          ({ action, count, lastAt }) =>
            `${ACCESS_LABELS[action]} ${count === 1 ? "once, on" : `${count} times, last on`} ${formatDateTime(lastAt)}`,
        )}
      />
      <div class="stack tight">
        <h3>What this page leaves out</h3>
        <p>
          The times of your keys, the model of your rhythm that is made from enrolled typing, and the scores would help
          somebody to imitate you, so they aren't shown. Nor are your drafts, or reviewers' decisions and notes. Your
          institution can give you a complete export, or erase your data.
        </p>
      </div>
      <details>
        <summary>Your institution's notice</summary>
        <p class="preserve-whitespace">{data.notice}</p>
      </details>
    </section>
  );
}

export function StudentDataView({ api }: { api: WritingApi }): JSX.Element {
  const [data, setData] = useState<StudentData>();
  const { error, run } = useAction(async () => setData(await api.call<StudentData>("data")));
  useEffect(() => run(), []);
  if (error) return <ErrorAlert text={error.message} />;
  return data ? <DataReport api={api} data={data} /> : <p role="status">Loading your data…</p>;
}

export function StudentDataDisclosure({ api }: { api: WritingApi }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <div>
        <button class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Hide what is held about you" : "See what is held about you"}
        </button>
      </div>
      {isOpen && <StudentDataView api={api} />}
    </>
  );
}
