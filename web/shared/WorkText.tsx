import DOMPurify from "dompurify";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

/** Sanitizes again what the server has sanitized. A link opens in a new window, since the page may be in a frame. */
function sanitizeHtml(html: string): string {
  const body = DOMPurify.sanitize(html, {
    USE_PROFILES: { html: true },
    FORBID_TAGS: ["style", "form"],
    FORBID_ATTR: ["style"],
    RETURN_DOM: true,
  }) as HTMLElement;
  for (const link of body.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  return body.innerHTML;
}

/** Shows a student's work, with its formatting if it has `html`. */
export function WorkText({ text, html }: { text: string; html: string | null }): VNode {
  const safeHtml = useMemo(() => html && sanitizeHtml(html), [html]);
  if (safeHtml) return <div class="prose rich-text" dir="auto" dangerouslySetInnerHTML={{ __html: safeHtml }} />;
  return (
    <div class="prose" dir="auto">
      {text}
    </div>
  );
}
