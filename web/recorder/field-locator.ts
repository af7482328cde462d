import { isTextField } from "./field.js";
import type { Editor, RecorderOptions } from "./types.js";

export interface LocatedField {
  /** The element that the page names as the field. */
  source: HTMLElement;
  /** The element that receives the typing: `source`, or the body of the editor that replaces it. */
  element: HTMLElement;
  /** The element in the page that displays the field. */
  anchor: HTMLElement;
}

export function isEditor(field: RecorderOptions["field"]): field is Editor {
  return typeof field !== "string" && "getBody" in field;
}

/** Finds the element that currently stands for the option `field`, which a page may add, replace or remove at any time. */
export class FieldLocator {
  readonly #field: RecorderOptions["field"];
  readonly #onChange: () => void;
  readonly #observer: MutationObserver;
  readonly #watchedEditors = new WeakSet<Editor>();
  #isChangeScheduled = false;

  constructor(field: RecorderOptions["field"], onChange: () => void) {
    this.#field = field;
    this.#onChange = onChange;
    this.#observer = new MutationObserver(() => this.#scheduleChange());
    if (isEditor(field)) this.#watchEditor(field);
  }

  /** Calls `onChange` after each change of `root` or its descendants, until `disconnect`. */
  observe(root: Node): void {
    this.#observer.observe(root, { subtree: true, childList: true, attributes: true });
  }

  disconnect(): void {
    this.#observer.disconnect();
  }

  /** Returns undefined if the page has no such field at present. */
  locate(): LocatedField | undefined {
    const field = this.#field;
    const source =
      typeof field === "string"
        ? document.querySelector<HTMLElement>(field)
        : isEditor(field)
          ? (field.getElement?.() ?? field.getContainer())
          : field;
    if (!source) return undefined;
    const editor = this.#findActiveEditor(source);
    const element = editor?.getBody() ?? source;
    // An element remains connected to the document of a discarded iframe, which has no window.
    if (!element.isConnected || !element.ownerDocument.defaultView || !isTextField(element)) return undefined;
    // An inline editor's body is `source`, and it has no container until it is focused.
    return { source, element, anchor: editor && element !== source ? editor.getContainer() : source };
  }

  #findActiveEditor(source: HTMLElement): Editor | undefined {
    const { tinymce } = window as { tinymce?: { get?(): Editor[] } };
    const field = this.#field;
    const editor =
      isEditor(field) && !field.removed
        ? field
        : tinymce?.get?.().find((candidate) => candidate.getElement?.() === source);
    if (editor) this.#watchEditor(editor);
    return editor?.initialized && !editor.removed && !editor.isHidden?.() ? editor : undefined;
  }

  #watchEditor(editor: Editor): void {
    if (this.#watchedEditors.has(editor)) return;
    this.#watchedEditors.add(editor);
    for (const name of ["init", "show", "hide", "remove"]) editor.on(name, this.#onChange);
  }

  /** A task rather than a microtask: a page that removes the indicator whenever it is inserted would otherwise hang. */
  #scheduleChange(): void {
    if (this.#isChangeScheduled) return;
    this.#isChangeScheduled = true;
    setTimeout(() => {
      this.#isChangeScheduled = false;
      this.#onChange();
    });
  }
}
