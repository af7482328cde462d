// The rich text of the writing page. Its plain text is extracted here, so that the text that is analyzed is always the one
// that a teacher reads.
import { Parser } from "htmlparser2";
import sanitizeHtml, { type IFilterXSSOptions } from "xss";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { SubmissionContent } from "../../store/repositories/submissions.js";

const BLOCK_TAGS = ["p", "h2", "h3", "ul", "ol", "li", "blockquote"];
const INLINE_TAGS = ["strong", "em", "u", "s", "br"];

/** No allowed tag or attribute can hide text. */
const ATTRIBUTE_PATTERNS: Record<string, RegExp> = {
  start: /^\d{1,9}$/,
  href: /^(https?:\/\/|mailto:)/i,
};

const SANITIZER_OPTIONS: IFilterXSSOptions = {
  allowList: {
    ...Object.fromEntries([...BLOCK_TAGS, ...INLINE_TAGS].map((tag) => [tag, []])),
    ol: ["start"],
    a: ["href"],
  },
  stripIgnoreTag: true,
  css: false,
  onTagAttr: (_tag, name, value, isAllowed) => (isAllowed && ATTRIBUTE_PATTERNS[name].test(value) ? undefined : ""),
};

/** Returns one line for each block that contains text, as the recorder reads the editor. */
function extractText(html: string): string {
  const lines: string[] = [];
  let depth = 0;
  let line: string | null = null;
  const endLine = (): void => {
    if (line !== null) lines.push(line);
    line = null;
  };
  new Parser({
    onopentagname(tag) {
      // The parser's time is quadratic in the depth.
      if (++depth > LIMITS.htmlDepth)
        throw new ApiError("LIMIT_EXCEEDED", `The text has more than ${LIMITS.htmlDepth} levels of nested elements.`);
      if (BLOCK_TAGS.includes(tag)) endLine();
      if (tag === "p") line = "";
      if (tag === "br") line = `${line ?? ""}\n`;
    },
    onclosetag(tag) {
      depth--;
      if (BLOCK_TAGS.includes(tag)) endLine();
    },
    ontext: (text) => void (line = (line ?? "") + text.replaceAll("\u00a0", " ")),
  }).end(html);
  endLine();
  return lines.join("\n");
}

export function parseRichText(untrustedHtml: string): SubmissionContent {
  const html = sanitizeHtml(untrustedHtml, SANITIZER_OPTIONS);
  return { html, text: extractText(html) };
}
