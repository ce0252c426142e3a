import { type Curve, simulate, version, type SimulatedRule, type SimulationResult } from "pivotmark";
import { h } from "../../js/dom/build.js";
import { counted, formatCount } from "../../js/words/format.js";
import { createPlot } from "./plot.js";
import type { Scheme } from "./schemes.js";
import { createTask } from "./task.js";
import { columns, controls, numberField, part } from "./widgets.js";

const LENGTHS = [10, 25, 50, 100, 150, 200, 300, 400, 500, 600, 700];

const ABOUT =
  "This is the paper's simulation: each text draws its own Δ, and at every step one of 1,000 tokens has " +
  "probability 1 − Δ. A Type I error flags an unmarked text, and should stay near α at every length. " +
  "A Type II error misses a marked text, and gets rarer as texts get longer.";

const texts = (trials: number): string => `${counted(trials, "text")} of each kind`;

export function simulationPart({ name: scheme, plainScores, simulatedDeltas }: Scheme): HTMLElement {
  const rules: SimulatedRule[] = [
    ...plainScores.map(({ rule }) => ({ rule })),
    ...simulatedDeltas.map((delta) => ({ rule: "opt" as const, delta })),
  ];
  const deltaMax = numberField("Largest Δ", { min: 0.001, max: 0.999, step: 0.001, value: 0.5 });
  const alpha = numberField("False-positive rate α", { min: 0.001, max: 0.5, step: 0.001, value: 0.05 });
  const trials = numberField("Texts of each kind", { min: 1, max: 1e6, step: 1, value: 5000 });
  const seed = numberField("Seed", { min: 0, max: 1e9, step: 1, value: 0 });

  const x = { label: "Length in tokens", covers: [0, ...LENGTHS] };
  const falseFlags = { label: "Share flagged", covers: [0, 2 * alpha.value()] };
  const typeOne = createPlot({
    title: "Type I error: unmarked texts flagged",
    file: `${scheme}-type-1-error`,
    x,
    y: falseFlags,
  });
  const typeTwo = createPlot({
    title: "Type II error: marked texts missed",
    file: `${scheme}-type-2-error`,
    x,
    y: { label: "Share missed", log: true, covers: [0.01, 1] },
  });
  const progress = h("progress", { "aria-label": "Texts simulated", hidden: true });
  const status = h("p", { class: "hint", role: "status" });
  let done = 0;

  function show(result: SimulationResult): void {
    progress.value = done = result.trials;
    const series = (pick: (curve: Curve) => number[]) =>
      rules.map(({ rule, delta }, index) => ({
        name: delta ? `${rule}: Δ = ${delta}` : rule,
        values: pick(result.curves[index]!),
      }));
    const planned = trials.value();
    const settings = {
      Scheme: scheme,
      "Largest Δ": deltaMax.value(),
      α: alpha.value(),
      Seed: seed.value(),
      "Texts simulated": done,
      "Texts planned": planned,
      Pivotmark: version,
    };
    const saved = { settings, fileSuffix: done < planned ? `-unfinished-${done}-of-${planned}` : "" };
    const missed = (power: number) => Math.round((1 - power) * done) / done;
    typeOne.show(
      {
        xs: LENGTHS,
        series: series((curve) => curve.typeOne),
        guide: { axis: "y", at: alpha.value(), label: "α" },
      },
      saved,
    );
    typeTwo.show({ xs: LENGTHS, series: series((curve) => curve.power.map(missed)) }, saved);
  }

  function setState(running: boolean, message: string): void {
    if (!running && document.activeElement === cancel) run.focus();
    cancel.hidden = progress.hidden = !running;
    status.textContent = message;
  }

  function clear(): void {
    progress.value = done = 0;
    typeOne.show();
    typeTwo.show();
    setState(false, "Press Run to draw the curves. The same settings always give the same figures.");
  }

  const task = createTask(async (signal) => {
    falseFlags.covers = [0, 2 * alpha.value()];
    progress.max = trials.value();
    clear();
    setState(true, "Simulating…");
    const settings = {
      deltaMax: deltaMax.value(),
      alpha: alpha.value(),
      trials: trials.value(),
      seed: seed.value(),
    };
    try {
      show(await simulate({ scheme, rules, tokens: LENGTHS, ...settings }, { signal, onProgress: show }));
      setState(false, `Finished ${texts(done)}. A length with no misses has no point on the log scale.`);
    } catch (error) {
      if (!signal.aborted) clear();
      throw error;
    }
  });

  const run = h("button", { class: "primary" }, "Run");
  const cancel = h("button", { type: "button" }, "Cancel");
  cancel.addEventListener("click", () => {
    task.stop();
    setState(false, `Cancelled after ${formatCount(done)} of ${texts(trials.value())}.`);
  });
  const form = h(
    "form",
    {},
    controls(deltaMax, alpha, trials, seed, h("div", { class: "row" }, run, cancel, progress)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void task.start();
  });
  form.addEventListener("input", () => {
    task.stop();
    clear();
  });
  clear();
  return part(
    "Errors against length",
    ABOUT,
    form,
    status,
    task.notice,
    columns([typeOne.element], [typeTwo.element]),
  );
}
