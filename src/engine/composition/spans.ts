import { MAX_SPAN_KEYSTROKE_COUNT } from "./parameters.js";
import { getOrigin, isKeystrokeIndex, type Source, type SourceTable } from "./source-table.js";
import type { SourcedText } from "./sourced-text.js";
import { isBlank } from "./text-folding.js";
import type { Span } from "./types.js";

/**
 * Typed text is split after each word and where its keystroke indices jump, so a span's keystrokes are close
 * together.
 */
export function buildSpans({ text, sourceIds }: SourcedText, table: SourceTable): Span[] {
  const spans: Span[] = [];
  let span: Span | undefined;
  for (let index = 0; index < text.length; index++) {
    const source = table.getSource(sourceIds[index]);
    const keystroke = isKeystrokeIndex(source) ? source : null;
    if (!span || !canExtendSpan(span, source, text.charCodeAt(index - 1))) {
      span = { from: index, to: index, origin: getOrigin(source), keystroke, lastKeystroke: keystroke };
      spans.push(span);
    }
    span.to++;
    span.lastKeystroke = keystroke;
  }
  return spans;
}

function canExtendSpan({ origin, keystroke, lastKeystroke }: Span, source: Source, previousCodeUnit: number): boolean {
  if (keystroke === null || lastKeystroke === null || !isKeystrokeIndex(source)) return origin === source;
  if (source === lastKeystroke) return true;
  return !isBlank(previousCodeUnit) && source > lastKeystroke && source - keystroke < MAX_SPAN_KEYSTROKE_COUNT;
}
