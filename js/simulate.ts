import { checkOptions } from "./arguments.js";
import { PivotmarkError } from "./error.js";
import type { Curve, SimulationResult } from "./simulation-result.js";
import { callOnce } from "./worker/client.js";

export type { Curve, SimulationResult };

export interface SimulatedRule {
  rule: "ars" | "log" | "neg" | "opt" | "trgof";
  /** Δ for `opt`. Default 0.1. */
  delta?: number;
}

export interface SimulationOptions {
  scheme: "gumbel" | "inverse";
  /** The rules to compare, on the same texts. */
  rules: SimulatedRule[];
  /** Each text draws its Δ uniformly from 0.001 to this. */
  deltaMax: number;
  /** The lengths at which to test, increasing. */
  tokens: number[];
  /** Texts of each kind, marked and unmarked. Default 5,000. */
  trials?: number;
  /** Default 0.05, as in the paper. */
  alpha?: number;
  /** Default 0. The same seed gives the same figures. */
  seed?: number;
}

/** Runs the paper's simulation in a worker. `onProgress` gets the results so far. */
export async function simulate(
  options: SimulationOptions,
  control: { signal?: AbortSignal; onProgress?: (soFar: SimulationResult) => void } = {},
): Promise<SimulationResult> {
  const types = { scheme: "string", rules: "any", deltaMax: "number", tokens: "any" } as const;
  const given = checkOptions(options, { ...types, trials: "number", alpha: "number", seed: "number" });
  const { trials = 5000, alpha = 0.05, seed = 0, tokens: lengths, ...plan } = given;
  if (!Number.isInteger(trials) || trials < 1 || trials > 1e9 || !Number.isSafeInteger(seed) || seed < 0) {
    const message = "`trials` must be a whole number from 1 to a billion, and `seed` a whole number from 0.";
    throw new PivotmarkError("invalid-option", message);
  }
  return callOnce("simulate", [{ ...plan, lengths, alpha, seed }, trials], control);
}
