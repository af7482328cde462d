import { Parser } from "htmlparser2";
import { InputError } from "../input-error.js";
import { readText, splitAfterLines } from "../shared/files/text-file.js";
import type { SourceFile } from "../types.js";

/** An `<event>`, or an `<entry>` of the log's metadata. */
export interface LogElement {
  line: number;
  /** The event's `type` attribute, or "entry". */
  type: string;
  /** The text of each descendant element, by tag name. */
  fields: Map<string, string>;
  /** The keys under `<keyboardstate>`. */
  heldKeys: string[];
}

/** Yields the log's elements in batches. Uses a lenient parser, because Inputlog writes `&#x8;`, which XML forbids. */
export async function* readElements(source: SourceFile): AsyncGenerator<LogElement[]> {
  const collector = new ElementCollector(source.path);
  const parser = new Parser(collector, { xmlMode: true });
  for await (const chunk of readText(source)) {
    for (const text of splitAfterLines(chunk)) {
      parser.write(text);
      if (text.endsWith("\n")) collector.line++;
    }
    yield collector.completedElements.splice(0);
  }
  if (!collector.isComplete)
    throw new InputError(source.path, collector.line, "the log is truncated: </log> is missing.");
}

/** Inputlog nests five levels deep. The limit exists because parsing time is quadratic in the depth. */
const MAX_ELEMENT_DEPTH = 100;

/* eslint-disable vocabulary/function-verb -- htmlparser2 defines the names of the handler methods. */
class ElementCollector {
  line = 1;
  isComplete = false;
  readonly completedElements: LogElement[] = [];
  private readonly openTagNames: string[] = [];
  private element: LogElement | undefined;
  private text = "";

  constructor(private readonly path: string) {}

  onopentag(name: string, attributes: Record<string, string>): void {
    if (this.openTagNames.push(name) > MAX_ELEMENT_DEPTH)
      this.throwInputError(`elements are nested more than ${MAX_ELEMENT_DEPTH} levels deep.`);
    this.text = "";
    if (name === "log" && this.isComplete) this.throwInputError("a second log begins. Keep each in a file of its own.");
    if (name !== "event" && name !== "entry") return;
    if (this.element) this.throwInputError("an event begins before the last one has ended.");
    this.element = { line: this.line, type: attributes.type ?? name, fields: new Map(), heldKeys: [] };
  }

  ontext(text: string): void {
    this.text += text;
  }

  onclosetag(name: string): void {
    this.openTagNames.pop();
    if (name === "log") this.isComplete = true;
    if (!this.element) return;
    if (name === "event" || name === "entry") {
      this.completedElements.push(this.element);
      this.element = undefined;
    } else if (this.openTagNames.at(-1) === "keyboardstate") this.element.heldKeys.push(this.text.trim());
    else this.element.fields.set(name, this.text);
  }

  private throwInputError(reason: string): never {
    throw new InputError(this.path, this.line, reason);
  }
}
