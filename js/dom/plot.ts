// A plot as SVG: its frame, ticks and titles. The caller draws the data, and styles `.axis` or `.grid`.
import { svg } from "./build.js";

export interface Scale {
  ticks: number[];
  /** Where a value lies, from 0 to 1 along its axis. Not finite where it has no place. */
  place(value: number): number;
}

export interface Layout {
  width: number;
  height: number;
  margin: Record<"top" | "right" | "bottom" | "left", number>;
  x: Scale & { title: string };
  y: Scale & { title: string };
  /** Two axes, or a line at every tick. */
  frame: "axis" | "grid";
  formatTick(value: number): string;
  /** What the plot shows, for those who cannot see it. */
  description: string;
}

/** The area inside the margins, and where values fall in it. */
export interface Canvas extends Record<"top" | "right" | "bottom" | "left", number> {
  x(value: number): number;
  y(value: number): number;
  /** The path of a line right across the area, at a value of one axis. */
  across: Record<"x" | "y", (value: number) => string>;
}

/** The least margin into which a centred label can hang. */
const LABEL_OVERHANG = 12;

export function label(text: string, x: number, y: number, anchor = "middle"): SVGElement {
  return svg("text", { x, y, "text-anchor": anchor }, text);
}

/** The path through the points, which breaks at a point that has no place. */
export function pathThrough(points: (string | undefined)[]): string {
  return points.map((point, at) => (point ? `${points[at - 1] ? "L" : "M"}${point}` : "")).join("");
}

export function plot(layout: Layout, draw: (canvas: Canvas) => SVGElement[]): SVGElement {
  const { width, height, margin, frame, formatTick } = layout;
  const canvas = canvasOf(layout);
  const { top, right, bottom, left, x, y, across } = canvas;
  const lines = [...layout.x.ticks.map(across.x), ...layout.y.ticks.map(across.y)];
  const anchorAt = (tick: number): string =>
    x(tick) === right && margin.right < LABEL_OVERHANG ? "end" : "middle";
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": layout.description },
    frame === "grid" && svg("path", { class: "grid", d: lines.join("") }),
    ...draw(canvas),
    frame === "axis" && svg("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}` }),
    ...layout.x.ticks.map((tick) => label(formatTick(tick), x(tick), bottom + 16, anchorAt(tick))),
    ...layout.y.ticks.map((tick) => label(formatTick(tick), left - 5, y(tick) + 4, "end")),
    label(layout.x.title, (left + right) / 2, height - 6),
    svg("g", { transform: "rotate(-90)" }, label(layout.y.title, -(top + bottom) / 2, 11)),
  );
}

function canvasOf(layout: Layout): Canvas {
  const { top, left } = layout.margin;
  const [right, bottom] = [layout.width - layout.margin.right, layout.height - layout.margin.bottom];
  const along = (scale: Scale, from: number, to: number) => (value: number) =>
    Math.round(10 * (from + (to - from) * scale.place(value))) / 10;
  const [x, y] = [along(layout.x, left, right), along(layout.y, bottom, top)];
  const across = {
    x: (value: number) => `M${x(value)} ${top}V${bottom}`,
    y: (value: number) => `M${left} ${y(value)}H${right}`,
  };
  return { top, right, bottom, left, x, y, across };
}
