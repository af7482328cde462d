import type { ChainedCommands } from "@tiptap/core";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { RichEditor } from "./rich-editor.js";

interface Format {
  label: string;
  /** The name and attributes of the editor's node or mark. */
  type: [name: string, attributes?: object];
  toggle(chain: ChainedCommands): ChainedCommands;
}

const FORMATS: Format[] = [
  { label: "Heading", type: ["heading", { level: 2 }], toggle: (chain) => chain.toggleHeading({ level: 2 }) },
  { label: "Subheading", type: ["heading", { level: 3 }], toggle: (chain) => chain.toggleHeading({ level: 3 }) },
  { label: "Bold", type: ["bold"], toggle: (chain) => chain.toggleBold() },
  { label: "Italic", type: ["italic"], toggle: (chain) => chain.toggleItalic() },
  { label: "Bullets", type: ["bulletList"], toggle: (chain) => chain.toggleBulletList() },
  { label: "Numbers", type: ["orderedList"], toggle: (chain) => chain.toggleOrderedList() },
  { label: "Quotation", type: ["blockquote"], toggle: (chain) => chain.toggleBlockquote() },
];

/** Keeps the focus, and so the selection, in the editor when a button is clicked. */
function keepEditorFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** An empty `address` removes the link. Without a selection, the address is inserted as the link's text. */
function applyLink(editor: RichEditor, address: string): void {
  const chain = editor.chain().focus().extendMarkRange("link");
  const href = /^(https?:\/\/|mailto:)/i.test(address) ? address : `https://${address}`;
  if (address === "") chain.unsetLink().run();
  else if (!editor.state.selection.empty || editor.isActive("link")) chain.setLink({ href }).run();
  else chain.insertContent({ type: "text", text: address, marks: [{ type: "link", attrs: { href } }] }).run();
}

function LinkForm({ editor, onClose }: { editor: RichEditor; onClose(): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    applyLink(editor, input.current?.value.trim() ?? "");
    onClose();
  };
  return (
    <form class="row link-form" onSubmit={handleSubmit}>
      <label for="link-address">Link address</label>
      <input id="link-address" ref={input} inputMode="url" defaultValue={editor.getAttributes("link").href ?? ""} />
      <button>Apply</button>
      <span class="small muted">Leave it empty to remove the link.</span>
    </form>
  );
}

export function Toolbar({ editor }: { editor: RichEditor }): JSX.Element {
  const [isLinkFormOpen, setLinkFormOpen] = useState(false);
  const [, setActiveFormats] = useState("");
  useEffect(() => {
    const handleTransaction = (): void => setActiveFormats(FORMATS.map(({ type }) => editor.isActive(...type)).join());
    editor.on("transaction", handleTransaction);
    return () => void editor.off("transaction", handleTransaction);
  }, [editor]);
  return (
    <div class="editor-toolbar" role="group" aria-label="Formatting">
      {FORMATS.map(({ label, type, toggle }) => (
        <button
          key={label}
          aria-pressed={editor.isActive(...type)}
          onMouseDown={keepEditorFocus}
          onClick={() => toggle(editor.chain().focus()).run()}
        >
          {label}
        </button>
      ))}
      <button
        aria-expanded={isLinkFormOpen}
        onMouseDown={keepEditorFocus}
        onClick={() => setLinkFormOpen(!isLinkFormOpen)}
      >
        Link
      </button>
      {isLinkFormOpen && <LinkForm editor={editor} onClose={() => setLinkFormOpen(false)} />}
    </div>
  );
}
