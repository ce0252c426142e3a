// A plot as SVG. It is drawn at its real size, so its text is as large on a phone as on a desktop.
import { svg } from "../../js/dom/build.js";
import { type Canvas, label, pathThrough, plot } from "../../js/dom/plot.js";
import { type Axis, createScale } from "./axis.js";
import { rounded } from "./widgets.js";

export interface Axes {
  x: Axis;
  y: Axis;
}

export interface PlotData {
  xs: number[];
  /** Each series has one value for each of `xs`. */
  series: { name: string; values: number[] }[];
  /** A labelled line across the plot, at a value of one axis. */
  guide?: { axis: keyof Axes; at: number; label: string };
}

/** A circle, a square, a triangle and a diamond. lab.css gives each series its colour and dashes. */
const MARKERS = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-3.5-3.5h7v7h-7z",
  "m0-5l5 8h-10z",
  "m0-5l5 5l-5 5l-5-5z",
];
const MARKERS_PER_LINE = 6;
const MARGIN = { top: 22, right: 14, bottom: 46 };

function drawSeries(
  index: number,
  points: (string | undefined)[],
  marked: (string | undefined)[],
): SVGElement {
  const markers = marked.map((point) => (point ? `M${point}${MARKERS[index]}` : ""));
  return svg(
    "g",
    { class: `lab-series lab-series-${index}` },
    svg("path", { class: "lab-line", d: pathThrough(points) }),
    svg("path", { d: markers.join("") }),
  );
}

/** A series' line and marker, for the legend. */
export function drawSwatch(index: number): Element {
  const sample = drawSeries(index, ["0 6", "44 6"], ["22 6"]);
  return svg("svg", { width: 44, height: 12, "aria-hidden": "true" }, sample);
}

export function drawPlot(axes: Axes, data: PlotData, width: number, description: string): Element {
  const height = Math.round(Math.min(Math.max(0.6 * width, 260), 340));
  const title = ({ label, log }: Axis) => (log ? `${label} (log scale)` : label);
  const allValues = data.series.flatMap(({ values }) => values);
  const x = { title: title(axes.x), ...createScale(axes.x, data.xs, width / 56) };
  const y = { title: title(axes.y), ...createScale(axes.y, allValues, 7) };
  const margin = { ...MARGIN, left: 30 + 7 * Math.max(...y.ticks.map((tick) => rounded(tick).length)) };
  return plot({ width, height, margin, x, y, frame: "grid", formatTick: rounded, description }, (canvas) => [
    ...drawLines(data, canvas),
    ...drawGuide(data, canvas),
  ]);
}

function drawLines({ xs, series }: PlotData, { x, y }: Canvas): SVGElement[] {
  return series.map(({ values }, index) => {
    const points = values.map((value, at) =>
      Number.isFinite(y(value)) ? `${x(xs[at]!)} ${y(value)}` : undefined,
    );
    // Markers are staggered, so that lines which coincide can still be told apart.
    const every = Math.max(Math.round(xs.length / MARKERS_PER_LINE), 1);
    const offset = Math.floor(((index + 0.5) * every) / series.length);
    const marked = points.filter((_, at) => at % every === offset);
    return drawSeries(index, points, marked);
  });
}

function drawGuide({ guide }: PlotData, { x, y, top, right, across }: Canvas): SVGElement[] {
  if (!guide) return [];
  const { axis, at, label: text } = guide;
  return [
    svg("path", { class: "lab-guide", d: across[axis](at) }),
    axis === "x" ? label(text, x(at), top - 6) : label(text, right + 4, y(at) + 4, "start"),
  ];
}
