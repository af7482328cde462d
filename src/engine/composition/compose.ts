import type { Stream, Typing } from "../keystrokes/types.js";
import { measureActivity } from "./activity.js";
import { Attributor } from "./attribution.js";
import { EditReplayer } from "./edit-replayer.js";
import { KeystrokeLinks } from "./keystroke-links.js";
import { maskMarkup } from "./markup.js";
import { RemovedText } from "./removed-text.js";
import { SourceTable } from "./source-table.js";
import { buildSpans } from "./spans.js";
import { buildSteps, type Change, diffBySource } from "./steps.js";
import { buildStreamTimelines, type StreamTimeline } from "./stream-timeline.js";
import { submitDraft, submitFinalText } from "./submission.js";
import { SurvivingText } from "./surviving-text.js";
import {
  type Composition,
  type CompositionSummary,
  type Origin,
  ORIGINS,
  type Span,
  type Step,
  type TextContext,
} from "./types.js";

export { MIN_ACCOUNTED_FOR } from "./parameters.js";

/** A composition's summary, with the functions that build the rest. They keep all of the replay's state in memory. */
interface Reconstruction {
  summary: CompositionSummary;
  listSpans(): Span[];
  listSteps(): Step[];
}

/** Reconstructs a session's text and determines the origin of each part. `typing` must be `repair(streams)`. */
export function compose(
  streams: readonly Stream[],
  typing: Typing,
  finalText: string | null,
  context: TextContext = {},
): Composition {
  const { summary, listSpans, listSteps } = reconstructText(streams, typing, finalText, context, []);
  let spans: Span[] | undefined;
  let steps: Step[] | undefined;
  return {
    ...summary,
    get spans(): Span[] {
      return (spans ??= listSpans());
    },
    get steps(): Step[] {
      return (steps ??= listSteps());
    },
  };
}

/** `compose` without the spans and steps, which a verdict doesn't need. It takes far less memory. */
export function summarizeComposition(
  streams: readonly Stream[],
  typing: Typing,
  finalText: string | null,
  context: TextContext,
): CompositionSummary {
  return reconstructText(streams, typing, finalText, context, null).summary;
}

/** The draft's changes are appended to `changes`. Without it, there are no steps. */
function reconstructText(
  streams: readonly Stream[],
  typing: Typing,
  finalText: string | null,
  { templateText, excusedGaps = [] }: TextContext,
  changes: Change[] | null,
): Reconstruction {
  const timelines = buildStreamTimelines(streams, typing, excusedGaps);
  const table = new SourceTable();
  const links = new KeystrokeLinks(typing.keystrokes);
  const removedText = new RemovedText(links);
  const attributor = new Attributor(table, removedText, maskTemplateMarkup(templateText ?? "", timelines));
  const context = { table, links, removedText, attributor };

  const replayer = new EditReplayer(context, changes);
  for (const timeline of timelines) replayer.replayStream(timeline);
  for (const gap of excusedGaps) if (gap.before === null) attributor.allowances.beginPart(gap);
  const draft = replayer.draft.read();

  const surviving = new SurvivingText(typing.keystrokes.length, table, links);
  const visible =
    finalText === null
      ? submitDraft(draft, context, surviving)
      : submitFinalText(maskMarkup(finalText, draft.text), draft, timelines, context, surviving);
  links.markServingKeys(surviving.mask);

  const text = finalText ?? draft.text;
  const listLastChanges = (): Change[] =>
    text === draft.text ? [] : diffBySource(replayer.time, 0, draft, { ...visible, text }, visible.text);
  const { originCounts, characterCounts, mask: survivingMask } = surviving;
  const ownCount = ORIGINS.reduce((sum, origin) => sum + originCounts[origin], -originCounts.TEMPLATE);
  const isTextKnown = finalText !== null || timelines.some(({ editCount }) => editCount > 0);
  // Without `finalText`, the ignored edits could have inserted anything.
  const enteredCount = finalText === null && replayer.isTruncated ? 0 : originCounts.TYPED + originCounts.COMPOSED;
  const summary = {
    text,
    originCounts,
    shares: computeShares(originCounts, ownCount),
    accountedFor: isTextKnown && ownCount > 0 ? enteredCount / ownCount : null,
    characterCounts,
    survivingMask,
    ...measureActivity(timelines),
    revisions: replayer.revisionCount,
  };
  return {
    summary,
    listSpans: () => buildSpans(visible, table),
    listSteps: () => buildSteps(changes?.concat(listLastChanges()) ?? [], table, (id) => surviving.includes(id)),
  };
}

/** The streams of a `typing` whose own are not available: those of a client that sends keys alone. */
export function createEmptyStreams({ keystrokes }: Typing): Stream[] {
  const streamCount = keystrokes.reduce((count, { stream }) => Math.max(count, stream + 1), 0);
  return Array.from({ length: streamCount }, () => ({ batches: [] }));
}

/** A template's markup is kept if it appears literally in a field's initial text. */
function maskTemplateMarkup(templateText: string, timelines: readonly StreamTimeline[]): string {
  return maskMarkup(templateText, timelines.at(0)?.readEdits().next().value?.text ?? "");
}

function computeShares(originCounts: Record<Origin, number>, ownCount: number): Record<Origin, number> {
  const shares = { ...originCounts, TEMPLATE: 0 };
  for (const origin of ORIGINS) shares[origin] /= Math.max(ownCount, 1);
  return shares;
}
