// The two plots beside the text. Each has labelled axes, and says in words what it shows.
import { type Report, TokenStatus } from "../report.js";
import { h, svg } from "./dom.js";
import type { ReportStrings } from "./report-strings.js";
import { binPosition } from "./shades.js";
import { tokensIn } from "./spans.js";
import { fill } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 140, 46, 294, 8, 104];
/** The alternative text counts the bins at the marked end that hold this much of the null law. */
const TAIL_MASS = 0.099;
/** A multiple of four, so that the quarters fall on points. */
const TREND_POINTS = 240;

type Range = [number, number];

interface Plot {
  title: string;
  caption: string;
  alternative: string;
  x: { label: string; range: Range; ticks: number[] };
  y: { label: string; range: Range };
  draw(x: (value: number) => number, y: (value: number) => number): SVGElement[];
}

export function histogram(report: Report, strings: ReportStrings): HTMLElement {
  const { y, yKeyB, status } = report.tokens;
  const { y: centres, mass } = report.nullLaw;
  const counts = mass.map(() => 0);
  for (const pivots of yKeyB ? [y, yKeyB] : [y]) {
    pivots.forEach((pivot, i) => {
      if (status[i] === TokenStatus.scored && pivot >= 0) counts[Math.floor(binPosition(report, pivot))]!++;
    });
  }
  const total = sum(counts);
  const expected = mass.map((chance) => chance * total);
  const edge = (bin: number): number => centres[0]! + (bin - 0.5) * (centres[1]! - centres[0]!);

  const fromMarkedEnd = report.system.scheme === "inverse" ? [...mass.keys()] : [...mass.keys()].reverse();
  let chance = 0;
  const tail = fromMarkedEnd.filter((bin) => (chance += mass[bin]!) - mass[bin]! < TAIL_MASS);
  const values = {
    count: total,
    observed: sum(tail.map((bin) => counts[bin]!)),
    expected: Math.round(sum(tail.map((bin) => expected[bin]!))),
    from: Math.abs(Math.max(0, edge(Math.min(...tail)))),
    to: Math.min(1, edge(Math.max(...tail) + 1)),
  };
  return figure(strings, {
    title: strings.histogram,
    caption: strings.histogramCaption,
    alternative: fill(strings.histogramAlternative, values, strings.locale),
    x: {
      label: yKeyB ? strings.histogramAxisDual : strings.histogramAxis,
      range: [edge(0), edge(mass.length)],
      ticks: [0, 0.5, 1],
    },
    y: { label: strings.tokensAxis, range: [0, Math.ceil(Math.max(1, ...counts, ...expected))] },
    draw(x, y) {
      const bars = counts.map(
        (n, bin) => `M${x(edge(bin + 0.06))},${y(0)}V${y(n)}H${x(edge(bin + 0.94))}V${y(0)}`,
      );
      const steps = expected.map((n, bin) => `${x(edge(bin))},${y(n)}H${x(edge(bin + 1))}`);
      return [
        svg("path", { class: "bars", d: bars.join("") }),
        svg("path", { class: "chance", d: `M${steps.join("L")}` }),
      ];
    },
  });
}

export function trend(report: Report, strings: ReportStrings): HTMLElement {
  const { score } = report.tokens;
  const position = (point: number): number => Math.round((point * score.length) / TREND_POINTS);
  const sums = [0];
  for (let point = 0; point < TREND_POINTS; point++)
    sums.push(sums[point]! + sum(score.subarray(position(point), position(point + 1))));
  const quarter = TREND_POINTS / 4;
  const quarters = [0, 1, 2, 3].map((i) => short(sums[(i + 1) * quarter]! - sums[i * quarter]!, strings));
  return figure(strings, {
    title: strings.trend,
    caption: report.rule === "auto" ? strings.trendCaption : strings.trendCaptionOther,
    alternative: fill(strings.trendAlternative, { sums: quarters.join("; ") }, strings.locale),
    x: { label: strings.trendAxis, range: [0, score.length], ticks: [0, score.length] },
    y: { label: strings.scoreAxis, range: [Math.floor(Math.min(...sums)), Math.ceil(Math.max(1, ...sums))] },
    draw(x, y) {
      const bands = report.passages.map((passage) => {
        const [first, end] = tokensIn(report.tokens, passage);
        return `M${x(first)},${TOP}H${x(end)}V${BOTTOM}H${x(first)}`;
      });
      const points = sums.map((total, point) => `${x(position(point))},${y(total)}`);
      return [
        svg("path", { class: "bands", d: bands.join("") }),
        svg("path", { class: "axis", d: `M${LEFT},${y(0)}H${RIGHT}` }),
        svg("path", { class: "line", d: `M${points.join("L")}` }),
      ];
    },
  });
}

function figure(strings: ReportStrings, plot: Plot): HTMLElement {
  const [x, y] = [linear(plot.x.range, [LEFT, RIGHT]), linear(plot.y.range, [BOTTOM, TOP])];
  const label = (text: string, x: number, y: number, anchor = "middle", transform?: string): SVGElement =>
    svg("text", { x, y, "text-anchor": anchor, transform }, text);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": plot.alternative },
    ...plot.draw(x, y),
    svg("path", { class: "axis", d: `M${LEFT},${TOP}V${BOTTOM}H${RIGHT}` }),
    ...plot.x.ticks.map((at) =>
      label(short(at, strings), x(at), BOTTOM + 14, at === plot.x.range[1] ? "end" : "middle"),
    ),
    ...plot.y.range.map((at) => label(short(at, strings), LEFT - 4, y(at) + 3, "end")),
    label(plot.x.label, (LEFT + RIGHT) / 2, HEIGHT - 6),
    label(plot.y.label, -(TOP + BOTTOM) / 2, 10, "middle", "rotate(-90)"),
  );
  const caption = h("figcaption", { class: "hint" }, plot.caption);
  return h("figure", { class: "card", part: "chart" }, h("h3", {}, plot.title), picture, caption);
}

function linear([from, to]: Range, [first, last]: Range): (value: number) => number {
  return (value) => Math.round(10 * (first + ((last - first) * (value - from)) / (to - from)) || 0) / 10;
}

function short(value: number, { locale }: ReportStrings): string {
  return value.toLocaleString(locale, { notation: "compact", maximumFractionDigits: 1 });
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
