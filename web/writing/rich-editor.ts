import { Editor as RichEditor, type Content } from "@tiptap/core";
import { StarterKit } from "@tiptap/starter-kit";
import type { DraftContent } from "./draft.js";

export type { RichEditor };

/** A draft's spaces are kept, so that the student goes on exactly where they stopped. */
const PARSE_OPTIONS = { preserveWhitespace: true };

/** Only the formats that src/services/coursework/rich-text.ts keeps. The page's h1 is the assignment's title. */
const EXTENSIONS = [
  StarterKit.configure({
    heading: { levels: [2, 3] },
    link: { openOnClick: false, defaultProtocol: "https" },
    code: false,
    codeBlock: false,
    horizontalRule: false,
    trailingNode: false,
  }),
];

/** Each line of a plain text becomes a paragraph. */
function toEditorContent({ text = "", html }: DraftContent): Content {
  if (html !== undefined) return html;
  const paragraphs = text
    .split(/\r?\n/)
    .map((line) => ({ type: "paragraph", content: line ? [{ type: "text", text: line }] : [] }));
  return { type: "doc", content: paragraphs };
}

/** Makes `element` editable. `labelId` is the ID of the element that labels it. */
export function createRichEditor(
  element: HTMLElement,
  labelId: string,
  content: DraftContent,
  onChange: (html: string) => void,
): RichEditor {
  const attributes = {
    id: "text",
    class: "prose rich-text",
    dir: "auto",
    role: "textbox",
    "aria-multiline": "true",
    "aria-labelledby": labelId,
  };
  return new RichEditor({
    element: { mount: element },
    extensions: EXTENSIONS,
    content: toEditorContent(content),
    parseOptions: PARSE_OPTIONS,
    // The content security policy allows no style element.
    injectCSS: false,
    editorProps: { attributes },
    onUpdate: ({ editor }) => onChange(editor.getHTML()),
  });
}

/** Doesn't call `onChange`. */
export function replaceEditorContent(editor: RichEditor, content: DraftContent): void {
  editor.commands.setContent(toEditorContent(content), { emitUpdate: false, parseOptions: PARSE_OPTIONS });
}

export function countWords({ state: { doc } }: RichEditor): number {
  return doc.textBetween(0, doc.content.size, " ", " ").match(/\S+/g)?.length ?? 0;
}
