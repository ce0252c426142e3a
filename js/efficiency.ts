import { checkOptions, toFloats } from "./arguments.js";
import { Engine } from "./engine.js";
import { PivotmarkError } from "./error.js";

/** One of the paper's scores: `ars`, `log` or `opt` for Gumbel-max; `neg` or `opt` for inverse transform. */
export interface Score {
  scheme: "gumbel" | "inverse";
  rule: "ars" | "log" | "neg" | "opt";
  /** The Δ that `opt` is tuned to. Default 0.1. */
  delta?: number;
}

export interface EfficiencyOptions extends Score {
  /** The class: next-token laws with no probability above 1 − Δ. `opt` is tuned to it, unless `scoreDelta` is given. */
  delta: number;
  scoreDelta?: number;
  /** With this, the result has `tokensNeeded`, which takes far longer than the rates. */
  power?: number;
  /** Default 1e-5. */
  alpha?: number;
}

export interface Efficiency {
  /**
   * The paper's R(h): the worst-case miss rate falls like exp(−n·R). For inverse transform it holds only as the
   * vocabulary grows and the second-largest probability vanishes, and from about Δ = 2/3 it is Infinity.
   */
  rate: number;
  /** The lower of `rate` and the rate under P*. They differ only for inverse transform. */
  worstRate: number;
  /** P*, the least favourable law of the class. */
  leastFavourable: number[];
  /** The scored tokens at which the worst case reaches `power`; null if a billion are too few. */
  tokensNeeded?: number | null;
}

const SCORE_TYPES = { scheme: "string", rule: "string", delta: "number" } as const;

/** How well a score does on the paper's Δ-class. */
export async function efficiency(options: EfficiencyOptions): Promise<Efficiency> {
  const types = { ...SCORE_TYPES, scoreDelta: "number", power: "number", alpha: "number" } as const;
  const { scheme = "", rule = "", delta, scoreDelta, power, alpha } = checkOptions(options, types);
  if (delta === undefined) throw new PivotmarkError("invalid-option", "Give `delta`, the Δ of the class.");
  const engine = await Engine.shared();
  return engine.call(
    (wasm) => wasm.efficiency(scheme, rule, delta, scoreDelta ?? delta, alpha, power) as Efficiency,
  );
}

/** The score h(y) of each pivot. */
export async function scores(score: Score, ys: ArrayLike<number>): Promise<Float64Array> {
  const { scheme = "", rule = "", delta } = checkOptions(score, SCORE_TYPES);
  const pivots = toFloats(ys, "ys", "invalid-option");
  return (await Engine.shared()).call((wasm) => wasm.scores(scheme, rule, delta, pivots));
}
