import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** Tags that rich-text editors generate, and that are unlikely in plain prose. */
const EDITOR_TAG_PATTERN = /<\/(?:p|div|li|h[1-6]|td|pre|blockquote|span|strong|em|b|i)>|<br ?\/?>/i;

/**
 * Replaces an editor's HTML markup in `text` with spaces, which preserves offsets. If the first tag also occurs in
 * `draftText`, the user entered it, and `text` is returned unchanged so that markup can't hide pasted text.
 */
export function maskMarkup(text: string, draftText: string): string {
  const tag = EDITOR_TAG_PATTERN.exec(text)?.[0];
  if (tag === undefined || draftText.includes(tag)) return text;
  let visibleText = "";
  const ignoreToken = (): void => {};
  // Only the tokenizer is used, because the parser takes quadratic time on deeply nested tags.
  const callbacks: TokenizerCallbacks = {
    ontext: (from, to) => (visibleText += " ".repeat(Math.max(0, from - visibleText.length)) + text.slice(from, to)),
    ontextentity: (codePoint, to) => (visibleText += String.fromCodePoint(codePoint).padStart(to - visibleText.length)),
    onattribdata: ignoreToken,
    onattribentity: ignoreToken,
    onattribend: ignoreToken,
    onattribname: ignoreToken,
    oncdata: ignoreToken,
    onclosetag: ignoreToken,
    oncomment: ignoreToken,
    ondeclaration: ignoreToken,
    onend: ignoreToken,
    onopentagend: ignoreToken,
    onopentagname: ignoreToken,
    onprocessinginstruction: ignoreToken,
    onselfclosingtag: ignoreToken,
  };
  const tokenizer = new Tokenizer({}, callbacks);
  tokenizer.write(text);
  tokenizer.end();
  return visibleText.padEnd(text.length).slice(0, text.length);
}
