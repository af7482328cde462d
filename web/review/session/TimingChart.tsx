import { scaleLinear } from "d3-scale";
import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { Table } from "../components/Table.js";
import { formatNumber } from "../messages/format.js";

export const TIMING_FRAGMENT = graphql(`
  fragment Timing on TimingComparison {
    label
    observedMs
    personMs
    populationMs
  }
`);

type Timing = ResultOf<typeof TIMING_FRAGMENT>;

const CENTER_Y = 8;
const ObservedMarker = ({ x }: { x: string }): VNode => <circle class="observed" cx={x} cy={CENTER_Y} r="4" />;
const ProfileMarker = ({ x }: { x: string }): VNode => <circle class="profile" cx={x} cy={CENTER_Y} r="6" />;
const PopulationMarker = ({ x }: { x: string }): VNode => (
  <line class="population" x1={x} x2={x} y1="1" y2={2 * CENTER_Y - 1} />
);

export function TimingLegend(): VNode {
  const markers = {
    "This session": ObservedMarker,
    "The student's usual": ProfileMarker,
    "A typical typist": PopulationMarker,
  };
  return (
    <ul class="legend">
      {Object.entries(markers).map(([name, Marker]) => (
        <li key={name}>
          <svg class="timing" width="16" aria-hidden="true">
            <Marker x="50%" />
          </svg>{" "}
          {name}
        </li>
      ))}
    </ul>
  );
}

export function TimingChart({ title, rows }: { title: string; rows: Timing[] }): VNode {
  // The axis starts at 0, so that small differences aren't exaggerated.
  const maxMs = Math.max(...rows.flatMap((row) => [row.observedMs, row.personMs, row.populationMs]));
  const scale = scaleLinear([0, maxMs], [0, 95]);
  const toPosition = (timingMs: number): string => `${scale(timingMs)}%`;
  const renderPlot = ({ observedMs, personMs, populationMs }: Timing): VNode => (
    <svg class="timing" width="100%" role="img" aria-label={`A typical typist takes ${formatNumber(populationMs)}`}>
      <line class="axis" x1="0" x2="100%" y1={CENTER_Y} y2={CENTER_Y} />
      <line class="difference" x1={toPosition(personMs)} x2={toPosition(observedMs)} y1={CENTER_Y} y2={CENTER_Y} />
      <PopulationMarker x={toPosition(populationMs)} />
      <ProfileMarker x={toPosition(personMs)} />
      <ObservedMarker x={toPosition(observedMs)} />
    </svg>
  );
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      {rows.length === 0 ? (
        <p class="muted small">None.</p>
      ) : (
        <Table
          label={title}
          class="timings"
          rows={rows}
          columns={[
            { title: "Keys", renderCell: ({ label }) => <kbd>{label}</kbd> },
            { title: "Quick to slow", renderCell: renderPlot, class: "plot" },
            { title: "Here", renderCell: ({ observedMs }) => formatNumber(observedMs), class: "number" },
            { title: "Usual", renderCell: ({ personMs }) => formatNumber(personMs), class: "number" },
          ]}
        />
      )}
    </div>
  );
}
