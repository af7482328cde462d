import type { ReplayContext } from "./edit-replayer.js";
import { isInputMethodKey } from "./key-matcher.js";
import { MAX_COMPOSED_LENGTH_PER_KEY } from "./parameters.js";
import { isKeystrokeIndex } from "./source-table.js";
import { expandToBlanks, foldSourcedText, type SourcedText, UNKNOWN_CHARACTER } from "./sourced-text.js";
import type { StreamTimeline } from "./stream-timeline.js";
import type { SurvivingText } from "./surviving-text.js";
import { foldCodeUnit } from "./text-folding.js";

/** Without a final text, the draft and all retained text survive. Returns the draft, with the sources of its spans. */
export function submitDraft(draft: SourcedText, context: ReplayContext, surviving: SurvivingText): SourcedText {
  const { table, links, removedText, attributor } = context;
  const folded = foldSourcedText(draft);
  links.linkBlanks(draft);
  attributor.resolveCopies(folded, [removedText.retained, removedText.deleted]);
  surviving.addText(draft);

  const retained = removedText.retained.readRemainingText();
  attributor.resolveCopies(retained, [removedText.deleted]);
  const unknownKey = foldCodeUnit(UNKNOWN_CHARACTER.charCodeAt(0));
  retained.sourceIds.forEach((id, index) => {
    // Padding stood for text that the next stream's initial text has, so it would count twice.
    if (isKeystrokeIndex(id) || retained.keys[index] !== unknownKey) surviving.addCharacter(id, true, true);
  });
  return expandToBlanks(draft.text, folded.keys.length > 0 ? folded.sourceIds : [table.createId("UNRECORDED")]);
}

/** Only `visibleText` survives. Returns it with its sources. */
export function submitFinalText(
  visibleText: string,
  draft: SourcedText,
  timelines: readonly StreamTimeline[],
  { removedText, attributor }: ReplayContext,
  surviving: SurvivingText,
): SourcedText {
  removedText.retainText(draft);
  // Without edits, nothing shows what an input method's keys produced. Each may explain a word, as a swipe does.
  const composingIndices = listInputMethodKeys(
    timelines.filter(({ hasTypingEdits }) => !hasTypingEdits),
    draft,
  );
  attributor.allowances.addAllowance("COMPOSED", MAX_COMPOSED_LENGTH_PER_KEY * composingIndices.length);
  const visible = attributor.attributeFinalText(visibleText);
  surviving.addText(visible);
  if (surviving.originCounts.COMPOSED > 0) for (const index of composingIndices) surviving.mask[index] = 1;
  return visible;
}

/** The indices of the input-method keys of `timelines` that were not deleted from `draft`. */
function listInputMethodKeys(timelines: readonly StreamTimeline[], draft: SourcedText): number[] {
  const keys = timelines.flatMap(({ readKeystrokes }) =>
    readKeystrokes().filter(({ keystroke }) => isInputMethodKey(keystroke)),
  );
  const indices = new Set(keys.map(({ index }) => index));
  return draft.sourceIds.filter((id) => indices.has(id));
}
