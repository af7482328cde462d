import { bisector } from "d3-array";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Select } from "../components/Select.js";
import { formatDuration } from "../messages/format.js";
import { GrowthChart } from "./GrowthChart.js";
import type { KeystrokeRanges } from "./highlights.js";
import { buildTimeline, ReplayBuffer, type ReplayStep, type TimelinePoint } from "./replay.js";
import { usePlayback } from "./use-playback.js";

const SPEED_LABELS = { 1: "As typed", 5: "5 times", 20: "20 times", 100: "100 times" };
const timeBisector = bisector(({ time }: TimelinePoint) => time);

export function ReplayPlayer({ steps, ranges }: { steps: ReplayStep[]; ranges?: KeystrokeRanges }): VNode {
  const points = useMemo(() => buildTimeline(steps), [steps]);
  const [speed, setSpeed] = useState("20");
  const durationSeconds = Math.max(1, Math.ceil(points[steps.length].time / 1000));
  const durationMs = durationSeconds * 1000;
  const { time, isPlaying, seek, toggle } = usePlayback(durationMs, Number(speed));
  const positionMs = time ?? durationMs;
  const positionLabel = `${formatDuration(positionMs)} of ${formatDuration(durationMs)}`;
  return (
    <>
      <div>
        <GrowthChart
          steps={steps}
          points={points}
          ranges={ranges}
          durationMs={durationMs}
          playheadMs={time}
          onSeek={seek}
        />
        <input
          class="scrubber screen-only"
          type="range"
          aria-label="Moment in the replay"
          aria-valuetext={positionLabel}
          max={durationSeconds}
          value={positionMs / 1000}
          onInput={(event) => seek(event.currentTarget.valueAsNumber * 1000)}
        />
      </div>
      <div class="row player screen-only">
        <button class="primary" onClick={toggle}>
          {isPlaying ? "Pause" : "Replay"}
        </button>
        <Select<string> label="Speed" value={speed} options={SPEED_LABELS} onChange={setSpeed} />
        <span class="muted small playback-position">{positionLabel}</span>
      </div>
      {time !== null && <DraftView steps={steps} stepCount={time === 0 ? 0 : timeBisector.right(points, time) - 1} />}
    </>
  );
}

/** Shows the text after `stepCount` steps. The last step's insertion is highlighted and scrolled into view. */
function DraftView({ steps, stepCount }: { steps: ReplayStep[]; stepCount: number }): VNode {
  const text = useMemo(() => new ReplayBuffer(steps), [steps]).getTextAfter(stepCount);
  const { position = 0, text: insertedText = "", origin } = steps[stepCount - 1] ?? {};
  const containerRef = useRef<HTMLDivElement>(null);
  const caretRef = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    containerRef.current?.scrollTo(0, (caretRef.current?.offsetTop ?? 0) - containerRef.current.clientHeight / 2);
  }, [stepCount]);
  return (
    <div
      class="prose draft screen-only"
      ref={containerRef}
      dir="auto"
      tabindex={0}
      role="group"
      aria-label="The text at that moment"
    >
      {text.slice(0, position)}
      <span class="highlighted-text" data-highlight={origin}>
        {insertedText}
      </span>
      <span class="caret" ref={caretRef} />
      {text.slice(position + insertedText.length)}
    </div>
  );
}
