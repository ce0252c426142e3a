import type { Scale } from "../../js/dom/plot.js";

export interface Axis {
  label: string;
  log?: boolean;
  /** Values that the axis covers whatever the data, which keeps it still while they change. */
  covers?: number[];
}

/** A scale over `values` that starts and ends on round numbers, with about `room` ticks at most. */
export function createScale({ log, covers = [] }: Axis, values: number[], room: number): Scale {
  const project = log ? Math.log10 : Number;
  const spots = [...covers, ...values].map(project).filter(Number.isFinite);
  const [low, high] = [Math.min(...spots), Math.max(...spots)];
  const least = (high - low || 1) / room;
  const unit = 10 ** Math.floor(Math.log10(least));
  const round = unit * [1, 2, 5, 10].find((multiple) => unit * multiple >= least)!;
  const step = log ? Math.ceil(least) : round;
  // The margins keep a rounding error from adding a tick.
  const first = Math.floor(low / step + 1e-9);
  const steps = Math.max(Math.ceil(high / step - 1e-9) - first, 1);
  const ticks = Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
  return {
    ticks: log ? ticks.map((tick) => 10 ** tick) : ticks,
    place: (value) => (project(value) / step - first) / steps,
  };
}
