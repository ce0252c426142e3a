import { efficiency, type Score } from "pivotmark";
import { h } from "../../js/dom/build.js";
import type { PlotData } from "./drawing.js";
import { createPlot } from "./plot.js";
import type { Scheme } from "./schemes.js";
import { createTask, pause } from "./task.js";
import { columns, controls, part, percent, rounded, shareChoice, slider, table } from "./widgets.js";

/** Counting tokens holds up the page, so it waits for the slider to rest. */
const REST_MS = 150;
/** Below this, one count for the inverse `opt` holds up the page for too long. */
const SMALLEST_DELTA = 0.05;

const RATES = {
  gumbel: [{ field: "rate", label: "" }],
  inverse: [
    { field: "rate", label: "large-vocabulary limit" },
    { field: "worstRate", label: "worst case" },
  ],
} as const;

function rulesOf({ plainScores }: Scheme): Score["rule"][] {
  return [...plainScores.map(({ rule }) => rule), "opt"];
}

async function rateCurves(scheme: Scheme, signal: AbortSignal): Promise<PlotData> {
  const xs = Array.from({ length: Math.round(100 * scheme.largestDelta) }, (_, index) => (index + 1) / 100);
  const series = [];
  for (const rule of rulesOf(scheme)) {
    const results = [];
    for (const delta of xs) {
      if (results.length % 10 === 0) await pause(signal);
      results.push(await efficiency({ scheme: scheme.name, rule, delta }));
    }
    for (const { field, label } of RATES[scheme.name]) {
      series.push({
        name: label ? `${rule}, ${label}` : rule,
        values: results.map((result) => result[field]),
      });
    }
  }
  return { xs, series };
}

export function efficiencyPart(scheme: Scheme): HTMLElement {
  const plot = createPlot({
    title: `${scheme.title}: efficiency against Δ`,
    file: `${scheme.name}-efficiency`,
    x: { label: "Δ", covers: [0, scheme.largestDelta] },
    y: { label: "Rate R", log: true, covers: [0.001, 1] },
  });
  const answer = h("div", { class: "lab-needed", "aria-live": "polite" });
  let curves: PlotData | undefined;

  function showCurves(): void {
    plot.show(
      curves && { ...curves, guide: { axis: "x", at: delta.value(), label: `Δ = ${delta.value()}` } },
    );
  }

  const plotting = createTask(async (signal) => {
    curves = await rateCurves(scheme, signal);
    showCurves();
  });

  const counting = createTask(async (signal) => {
    showCurves();
    answer.replaceChildren(h("p", { class: "hint", "aria-hidden": "true" }, "Working it out…"));
    const asked = { scheme: scheme.name, delta: delta.value(), alpha: alpha.value(), power: power.value() };
    const rates = RATES[scheme.name];
    const rows = [];
    let worst: number[] = [];
    await pause(signal, REST_MS);
    for (const rule of rulesOf(scheme)) {
      const result = await efficiency({ ...asked, rule });
      const tokens = result.tokensNeeded ? rounded(result.tokensNeeded) : "over a billion";
      rows.push([rule, ...rates.map(({ field }) => rounded(result[field])), tokens]);
      worst = result.leastFavourable;
      await pause(signal);
    }
    answer.replaceChildren(
      table(
        `To find ${percent(asked.power)} of marked texts and flag ${percent(asked.alpha)} of unmarked ones`,
        ["Score", ...rates.map(({ label }) => (label ? `R, ${label}` : "R")), "Tokens needed"],
        rows,
      ),
      h(
        "p",
        {},
        "The least favourable next-token probabilities for this Δ:",
        h("br"),
        `P* = (${worst.map(rounded).join(", ")})`,
      ),
      h(
        "p",
        { class: "hint" },
        "The counts are approximate, and for the worst case. Real text also has tokens that are almost certain, which add nothing.",
      ),
    );
  });

  const range = { min: SMALLEST_DELTA, max: scheme.largestDelta, step: 0.01, value: 0.1 };
  const delta = slider("Δ", range, counting.start);
  const alpha = shareChoice("False-positive rate α", [0.05, 0.01, 1e-3, 1e-5, 1e-6], 1e-5, counting.start);
  const power = shareChoice("Power", [0.5, 0.8, 0.9, 0.99], 0.9, counting.start);
  void plotting.start();
  void counting.start();
  return part(
    "How much text is needed",
    scheme.about.efficiency,
    controls(delta, alpha, power),
    columns([plotting.notice, plot.element], [counting.notice, answer]),
  );
}
