/** One rule's results, parallel to `tokens`. */
export interface Curve {
  /** The share of unmarked texts flagged. */
  typeOne: number[];
  /** The share of marked texts found: one less the Type II error. */
  power: number[];
}

export interface SimulationResult {
  /** The trials done. */
  trials: number;
  /** Parallel to `rules`. */
  curves: Curve[];
}
