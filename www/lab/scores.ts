import { scores } from "pivotmark";
import { createPlot } from "./plot.js";
import type { Scheme } from "./schemes.js";
import { createTask } from "./task.js";
import { controls, part, slider } from "./widgets.js";

/** 0 and 1 are left out, as some scores are infinite there. */
const PIVOTS = Array.from({ length: 199 }, (_, index) => (index + 1) / 200);

export function scoresPart({ name: scheme, title, plainScores, about }: Scheme): HTMLElement {
  const plot = createPlot({
    title: `${title}: score against pivot`,
    file: `${scheme}-scores`,
    x: { label: "Pivot y", covers: [0, 1] },
    y: { label: "Score h(y)", covers: scheme === "gumbel" ? [-6, 6] : [-10, 2] },
  });
  const task = createTask(async () => {
    const rules = [...plainScores, { rule: "opt" as const, formula: `Δ = ${delta.value()}` }];
    const series = rules.map(async ({ rule, formula }) => ({
      name: `${rule}: ${formula}`,
      values: [...(await scores({ scheme, rule, delta: delta.value() }, PIVOTS))],
    }));
    plot.show({ xs: PIVOTS, series: await Promise.all(series) });
  });
  const delta = slider("Δ", { min: 0.01, max: 0.9, step: 0.01, value: 0.1 }, task.start);
  void task.start();
  return part("Scoring the pivots", about.scores, controls(delta), task.notice, plot.element);
}
