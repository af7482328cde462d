import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { parseRichText } from "../../../src/services/coursework/rich-text.js";

test("the editor's formats are kept, and each block is a line of the text", () => {
  const html =
    '<h2>Title</h2><p>A <strong>b</strong> &lt;c&gt;<br>d</p><p></p><ol start="3"><li><p>one</p></li></ol>' +
    '<blockquote><p><a href="https://example.org/?a=1">مرحبا</a></p></blockquote>';
  expect(parseRichText(html)).toEqual({ html, text: "Title\nA b <c>\nd\n\none\nمرحبا" });
});

test.each([
  ["<script>alert(1)</script>", "alert(1)"],
  ['<p style="display:none" hidden onclick="f()">text</p>', "<p>text</p>"],
  ['<a href="javascript:alert(1)">a</a><a href="/graphql">b</a>', "<a>a</a><a>b</a>"],
  ['<img src="https://example.org/essay.png" alt="essay"><!-- note -->', ""],
])("%s can't run, load or hide anything", (html, expected) => {
  expect(parseRichText(html).html).toBe(expected);
});

test("deep nesting is refused", () => {
  expect(() => parseRichText("<blockquote>".repeat(100_000))).toThrow("more than 100 levels");
});

test("for any markup, the text has what a reader sees, and only allowed tags remain", () => {
  const pieces = [
    "<p>",
    "</p>",
    "<li>",
    "<em>",
    "</em>",
    "<br>",
    "<svg>",
    "<style>",
    "<textarea>",
    "<!--",
    "-->",
    "<",
    ">",
    '"',
    "&amp;",
    "&",
    "word",
    " ",
    '<a href="https://a.example/',
    "<p hidden ",
    "<h2 title='",
    "'>",
  ];
  const removeBlanks = (text) => text.replace(/\s/g, "");
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
    const { html, text } = parseRichText(parts.join(""));
    const document = parseDocument(html);
    expect(removeBlanks(text)).toBe(removeBlanks(DomUtils.textContent(document)));
    for (const { name, attribs } of DomUtils.findAll(() => true, document.children)) {
      expect(["p", "li", "em", "br", "a", "h2"]).toContain(name);
      expect(Object.keys(attribs).filter((attribute) => attribute !== "href")).toEqual([]);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
});
