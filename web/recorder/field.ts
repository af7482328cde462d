import { RichTextReader } from "./rich-text.js";

/** A common interface to inputs, textareas and editable elements. */
export interface Field {
  getText(): string;
  /** The caret's offset in the text. Undefined for editable elements, where computing it is expensive. */
  getCaret(): number | undefined;
  disconnect(): void;
}

/** Checks `nodeName`, because `instanceof` fails for an element in an iframe. */
export function isControl(target: EventTarget): target is HTMLInputElement | HTMLTextAreaElement {
  return /^(INPUT|TEXTAREA)$/.test((target as Node).nodeName);
}

/** Checks `autocomplete` too, because a revealed password has `type="text"`. */
export function isPassword(element: HTMLElement): boolean {
  return /password/i.test(`${element.getAttribute("type")} ${element.getAttribute("autocomplete")}`);
}

/** Includes password fields, so that a field that becomes one is still found. */
export function isTextField(element: HTMLElement): boolean {
  return isControl(element)
    ? /^(text|search|textarea|password)$/.test(element.type)
    : element.isContentEditable || element.hasAttribute("contenteditable");
}

export function assertRecordable(element: HTMLElement): void {
  if (isPassword(element)) throw new Error("Keywitness never records a password field.");
  if (!isTextField(element)) {
    throw new Error("Keywitness records a textarea, a text input, a contenteditable or a TinyMCE editor.");
  }
}

/** Calls `onChange` when a control's `type` or `autocomplete` changes, or an editable element's content does. */
export function observeField(element: HTMLElement, onChange: () => void): Field {
  const richText = new RichTextReader();
  const observer = new MutationObserver((mutations) => {
    richText.invalidate(mutations);
    onChange();
  });
  const disconnect = (): void => observer.disconnect();
  if (isControl(element)) {
    observer.observe(element, { attributeFilter: ["type", "autocomplete"] });
    return { getText: () => element.value, getCaret: () => element.selectionEnd ?? undefined, disconnect };
  }
  observer.observe(element, { subtree: true, childList: true, characterData: true });
  const getText = (): string => {
    richText.invalidate(observer.takeRecords());
    return richText.read(element);
  };
  return { getText, getCaret: () => undefined, disconnect };
}

/** Reads a field's text once, without observing it. Returns "" for a password field. */
export function readFieldText(element: HTMLElement): string {
  if (isPassword(element)) return "";
  return isControl(element) ? element.value : new RichTextReader().read(element);
}
