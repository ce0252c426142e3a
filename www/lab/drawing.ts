// A plot as SVG. It is drawn at its real size, so its text is as large on a phone as on a desktop.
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

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function text(content: string, x: number, y: number, anchor = "middle"): Element {
  return svg("text", { x, y, "text-anchor": anchor }, content);
}

/** A line through the points, which breaks at a point that has no place. */
function drawSeries(index: number, points: (string | undefined)[], marked: (string | undefined)[]): Element {
  const line = points.map((point, at) => (point ? `${points[at - 1] ? "L" : "M"}${point}` : ""));
  const markers = marked.map((point) => (point ? `M${point}${MARKERS[index]}` : ""));
  return svg(
    "g",
    { class: `lab-series lab-series-${index}` },
    svg("path", { class: "lab-line", d: line.join("") }),
    svg("path", { d: markers.join("") }),
  );
}

/** A series' line and marker, for the legend. */
export function drawSwatch(index: number): Element {
  const sample = drawSeries(index, ["0 6", "44 6"], ["22 6"]);
  return svg("svg", { width: 44, height: 12, "aria-hidden": "true" }, sample);
}

export function drawPlot(
  axes: Axes,
  { xs, series, guide }: PlotData,
  width: number,
  description: string,
): Element {
  const height = Math.round(Math.min(Math.max(0.6 * width, 260), 340));
  const allValues = series.flatMap(({ values }) => values);
  const [xScale, yScale] = [createScale(axes.x, xs, width / 56), createScale(axes.y, allValues, 7)];
  const left = 30 + 7 * Math.max(...yScale.ticks.map((tick) => rounded(tick).length));
  const [top, right, bottom] = [MARGIN.top, width - MARGIN.right, height - MARGIN.bottom];
  const toX = (x: number) => left + (right - left) * xScale.place(x);
  const toY = (y: number) => bottom + (top - bottom) * yScale.place(y);
  const across = {
    x: (x: number) => `M${toX(x)} ${top}V${bottom}`,
    y: (y: number) => `M${left} ${toY(y)}H${right}`,
  };
  const title = ({ label, log }: Axis) => (log ? `${label} (log scale)` : label);

  const lines = series.map(({ values }, index) => {
    const points = values.map((y, at) => (Number.isFinite(toY(y)) ? `${toX(xs[at]!)} ${toY(y)}` : undefined));
    // Markers are staggered, so that lines which coincide can still be told apart.
    const every = Math.max(Math.round(xs.length / MARKERS_PER_LINE), 1);
    const offset = Math.floor(((index + 0.5) * every) / series.length);
    return drawSeries(
      index,
      points,
      points.filter((_, at) => at % every === offset),
    );
  });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    svg("path", {
      class: "lab-grid",
      d: [...xScale.ticks.map(across.x), ...yScale.ticks.map(across.y)].join(""),
    }),
    ...xScale.ticks.map((tick) => text(rounded(tick), toX(tick), bottom + 18)),
    ...yScale.ticks.map((tick) => text(rounded(tick), left - 6, toY(tick) + 4, "end")),
    text(title(axes.x), (left + right) / 2, height - 6),
    svg("g", { transform: "rotate(-90)" }, text(title(axes.y), -(top + bottom) / 2, 12)),
    ...lines,
  );
  if (guide) {
    const { axis, at, label } = guide;
    plot.append(
      svg("path", { class: "lab-guide", d: across[axis](at) }),
      axis === "x" ? text(label, toX(at), top - 6) : text(label, right + 4, toY(at) + 4, "start"),
    );
  }
  return plot;
}
