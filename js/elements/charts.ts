// The two plots beside the text. Each has labelled axes, and says in words what it shows.
import { h, svg } from "../dom/build.js";
import { type Canvas, pathThrough, plot, type Scale } from "../dom/plot.js";
import { type Report, TokenStatus } from "../report.js";
import { fill } from "../words/format.js";
import type { ReportStrings } from "../words/report-strings.js";
import { binPosition } from "./shades.js";
import { tokensIn } from "./spans.js";

const SIZE = { width: 300, height: 140, margin: { top: 8, right: 6, bottom: 36, left: 46 } };
/** The alternative text counts the bins at the marked end that hold this much of the null law. */
const TAIL_MASS = 0.099;
/** A multiple of four, so that the quarters fall on points. */
const TREND_POINTS = 240;

type Range = [number, number];

interface Chart {
  title: string;
  caption: string;
  alternative: string;
  x: { label: string; range: Range; ticks: number[] };
  y: { label: string; range: Range };
  draw(canvas: Canvas): SVGElement[];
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
    draw({ x, y }) {
      const bars = counts.map(
        (n, bin) => `M${x(edge(bin + 0.06))},${y(0)}V${y(n)}H${x(edge(bin + 0.94))}V${y(0)}`,
      );
      const steps = expected.map((n, bin) => `${x(edge(bin))},${y(n)}H${x(edge(bin + 1))}`);
      return [
        svg("path", { class: "bars", d: bars.join("") }),
        svg("path", { class: "chance", d: pathThrough(steps) }),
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
    draw({ x, y, top, bottom, across }) {
      const bands = report.passages.map((passage) => {
        const [first, end] = tokensIn(report.tokens, passage);
        return `M${x(first)},${top}H${x(end)}V${bottom}H${x(first)}`;
      });
      const points = sums.map((total, point) => `${x(position(point))},${y(total)}`);
      return [
        svg("path", { class: "bands", d: bands.join("") }),
        svg("path", { class: "axis", d: across.y(0) }),
        svg("path", { class: "line", d: pathThrough(points) }),
      ];
    },
  });
}

function figure(strings: ReportStrings, { title, caption, alternative, x, y, draw }: Chart): HTMLElement {
  const picture = plot(
    {
      ...SIZE,
      x: { title: x.label, ...linear(x.range, x.ticks) },
      y: { title: y.label, ...linear(y.range, y.range) },
      frame: "axis",
      formatTick: (value) => short(value, strings),
      description: alternative,
    },
    draw,
  );
  return h(
    "figure",
    { class: "card", part: "chart" },
    h("h3", {}, title),
    picture,
    h("figcaption", { class: "hint" }, caption),
  );
}

function linear([from, to]: Range, ticks: number[]): Scale {
  return { ticks, place: (value) => (value - from) / (to - from) || 0 };
}

function short(value: number, { locale }: ReportStrings): string {
  return value.toLocaleString(locale, { notation: "compact", maximumFractionDigits: 1 });
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
