import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, curveStepAfter } from "d3-shape";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, formatDuration, formatNumber } from "../messages/format.js";
import { HIGHLIGHT_LABELS, type KeystrokeRanges } from "./highlights.js";
import type { ReplayStep, TimelinePoint } from "./replay.js";
import { buildTimelineRuns, type TimelineRun } from "./timeline-runs.js";

/** Both axes run from 0 to this, and the SVG is stretched to fit. The labels are HTML, so they aren't distorted. */
const VIEW_BOX_SIZE = 100;
/** The event list omits runs that added fewer characters than this, about one sentence. */
const MIN_EVENT_CHARACTER_COUNT = 40;
const MAX_EVENT_COUNT = 8;

interface Props {
  steps: ReplayStep[];
  points: TimelinePoint[];
  ranges?: KeystrokeRanges;
  durationMs: number;
  playheadMs: number | null;
  onSeek(timeMs: number): void;
}

export function GrowthChart({ steps, points, ranges, durationMs, playheadMs, onSeek }: Props): VNode {
  const scaleX = scaleLinear([0, durationMs], [0, VIEW_BOX_SIZE]);
  const { maxLength, runs, shapes } = useMemo(() => {
    const maxLength = max(points, ({ length }) => length) || 1;
    const scaleY = scaleLinear([0, maxLength], [VIEW_BOX_SIZE, 0]);
    const buildAreaPath = area<TimelinePoint>(
      ({ time }) => scaleX(time),
      VIEW_BOX_SIZE,
      ({ length }) => scaleY(length),
    ).curve(curveStepAfter);
    const runs = buildTimelineRuns(steps, ranges);
    const shapes = runs.map(({ from, to, highlight }) => {
      const [first, last] = [points[from + 1], points[to]];
      const endPoint = { ...last, time: points[to + 1]?.time ?? durationMs };
      // A paste has zero duration, so its area can have zero width. A vertical line keeps it visible.
      const isInsertion = steps[from].origin !== "TYPED";
      return (
        <g key={from} data-highlight={highlight}>
          <path d={buildAreaPath([...points.slice(from + 1, to + 1), endPoint]) ?? ""} />
          {isInsertion && (
            <path
              class="insertion"
              d={`M${scaleX(first.time)},${scaleY(first.length - steps[from].text.length)}V${scaleY(first.length)}`}
            />
          )}
        </g>
      );
    });
    return { maxLength, runs, shapes };
  }, [steps, ranges]);
  return (
    <figure class="growth-chart">
      <EventList runs={runs} points={points} onSeek={onSeek} />
      <span class="muted small">{formatNumber(maxLength)}</span>
      <svg
        viewBox={`0 0 ${VIEW_BOX_SIZE} ${VIEW_BOX_SIZE}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`The text grew to ${formatCount(maxLength, "character")} in ${formatDuration(durationMs)}.`}
      >
        {shapes}
        {playheadMs !== null && <path class="playhead screen-only" d={`M${scaleX(playheadMs)},0V${VIEW_BOX_SIZE}`} />}
      </svg>
      <div class="row space-between muted small">
        <span>Start</span>
        <span>{formatDuration(durationMs)}</span>
      </div>
    </figure>
  );
}

/** Lists the runs that added substantial text, as an alternative to the chart's colors. */
function EventList({ runs, points, onSeek }: Pick<Props, "points" | "onSeek"> & { runs: TimelineRun[] }): VNode | null {
  const events = runs.filter(({ insertedLength }) => insertedLength >= MIN_EVENT_CHARACTER_COUNT);
  if (runs.length === 1 || events.length === 0) return null;
  return (
    <ol class="events small">
      {events.slice(0, MAX_EVENT_COUNT).map(({ from, highlight, insertedLength, isDeleted }) => (
        <li key={from}>
          <button class="seek" onClick={() => onSeek(Math.max(1, points[from + 1].time))}>
            <span class="visually-hidden">Go to </span>
            {formatDuration(points[from + 1].time)}
          </button>
          <span>
            <span class="highlighted-text" data-highlight={highlight}>
              {HIGHLIGHT_LABELS[highlight]}
            </span>
          </span>
          <span>
            {formatCount(insertedLength, "character")}
            {isDeleted && ", deleted later"}
          </span>
        </li>
      ))}
      {events.length > MAX_EVENT_COUNT && (
        <li class="muted">and {formatNumber(events.length - MAX_EVENT_COUNT)} more</li>
      )}
    </ol>
  );
}
