/** DET and CMC plots as inline SVG. */
import { min, range } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import escapeHtml from "escape-html";
import type { ErrorCurve } from "../../engine/evaluation/metrics/error-curve.js";
import { MAX_RANK } from "../../engine/evaluation/metrics/identification.js";
import type { Plot, Series } from "./report.js";

interface Axis {
  title: string;
  toCoordinate(value: number): number;
  ticks: number[];
  formatTick(value: number): string;
}

type Point = [x: number, y: number];

const SIZE = { width: 420, height: 330 };
const FRAME = { left: 64, right: 400, top: 12, bottom: 284 };
/** Okabe and Ito's colorblind-safe palette. Further series reuse the colors, with dashed lines. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000"];
/** A logarithmic axis has no zero, so lower rates are clamped to the first tick. */
const RATE_TICKS = [0.0001, 0.001, 0.01, 0.1, 1];

const formatPercentTick = (fraction: number): string => `${Number((100 * fraction).toFixed(2))}%`;

export function renderPlot(plot: Plot): string {
  const svg = plot.kind === "DET" ? renderDetPlot(plot.series) : renderCmcPlot(plot.series);
  const legend = plot.series.map(
    ({ label }, index) =>
      `<li><svg width="24" height="8" aria-hidden="true"><path d="M0,4H24" ${formatStrokeAttributes(index)}/></svg> ${escapeHtml(label)}</li>`,
  );
  const caption = `<figcaption><b>${plot.kind}.</b> ${escapeHtml(plot.caption)}</figcaption>`;
  return `<figure>${caption}${svg}<ul>${legend.join("")}</ul></figure>`;
}

function renderDetPlot(series: readonly Series<ErrorCurve>[]): string {
  const createAxis = (title: string, coordinateRange: Point): Axis => ({
    title,
    toCoordinate: scaleLog([RATE_TICKS[0], 1], coordinateRange).clamp(true),
    ticks: RATE_TICKS,
    formatTick: formatPercentTick,
  });
  return renderSvg(
    createAxis("Impostors accepted (FAR)", [FRAME.left, FRAME.right]),
    createAxis("Genuine users rejected (FRR)", [FRAME.bottom, FRAME.top]),
    series.map(({ points }) => points.map(({ far, frr }) => [far, frr])),
  );
}

function renderCmcPlot(series: readonly Series<number[]>[]): string {
  const minRate = Math.min(0.99, min(series, ({ points }) => points[0]) ?? 0);
  const rateScale = scaleLinear([minRate, 1], [FRAME.bottom, FRAME.top]).nice(5);
  const rankScale = scaleLinear([1, MAX_RANK], [FRAME.left, FRAME.right]);
  return renderSvg(
    { title: "Rank", toCoordinate: rankScale, ticks: range(1, MAX_RANK + 1), formatTick: String },
    {
      title: "Typist at this rank or better",
      toCoordinate: rateScale,
      ticks: rateScale.ticks(5),
      formatTick: formatPercentTick,
    },
    series.map(({ points }) => points.map((fraction, index) => [index + 1, fraction])),
  );
}

function renderSvg(x: Axis, y: Axis, curves: readonly Point[][]): string {
  const toPathData = line(
    (point) => x.toCoordinate(point[0]),
    (point) => y.toCoordinate(point[1]),
  ).digits(1);
  const paths = curves.map(
    (points, index) => `<path d="${toPathData(points)}" fill="none" ${formatStrokeAttributes(index)}/>`,
  );
  const openingTag = `<svg viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="img" aria-label="${y.title}, by ${x.title}">`;
  return [openingTag, ...renderHorizontalAxis(x), ...renderVerticalAxis(y), ...paths, "</svg>"].join("\n");
}

function renderHorizontalAxis({ title, toCoordinate, ticks, formatTick }: Axis): string[] {
  const { left, right, top, bottom } = FRAME;
  return [
    ...ticks.flatMap((tick) => [
      `<path class="grid" d="M${toCoordinate(tick)},${top}V${bottom}"/>`,
      `<text x="${toCoordinate(tick)}" y="${bottom + 18}" text-anchor="middle">${formatTick(tick)}</text>`,
    ]),
    `<text x="${(left + right) / 2}" y="${bottom + 38}" text-anchor="middle">${title}</text>`,
  ];
}

function renderVerticalAxis({ title, toCoordinate, ticks, formatTick }: Axis): string[] {
  const { left, right, top, bottom } = FRAME;
  return [
    ...ticks.flatMap((tick) => [
      `<path class="grid" d="M${left},${toCoordinate(tick)}H${right}"/>`,
      `<text x="${left - 6}" y="${toCoordinate(tick) + 4}" text-anchor="end">${formatTick(tick)}</text>`,
    ]),
    `<text transform="translate(12,${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${title}</text>`,
  ];
}

function formatStrokeAttributes(index: number): string {
  const dashes = index < COLORS.length ? "none" : "5 3";
  return `stroke="${COLORS[index % COLORS.length]}" stroke-width="2" stroke-dasharray="${dashes}"`;
}
