// The heatmap's scales. A higher shade is darker, and always more evidence.
import { type Report, type SavedReport, TokenStatus } from "../report.js";

export type ShadeBy = "none" | "y" | "score";

/** A token's shade, from 0 to `DARKEST`. */
export type Scale = (token: number) => number;

/** Under `auto` a score is a log likelihood ratio, so one scale serves every text. */
const LIKELIHOOD_STEPS = [0.1, 0.35, 0.7, 1.2, 2];
/** Steps in the share of unmarked tokens whose pivot shows less. */
const RANK_STEPS = [0.5, 0.7, 0.85, 0.93, 0.98];

export const DARKEST: number = RANK_STEPS.length;

export function hasPivots(report: SavedReport): report is Report {
  return Boolean(report.tokens.y && report.tokens.score);
}

/** Where a pivot lies among the null law's bins: bin `i` runs from `i` to `i + 1`. */
export function binPosition({ nullLaw: { y: centres } }: Report, y: number): number {
  const position = (y - centres[0]!) / (centres[1]! - centres[0]!) + 0.5;
  return Math.min(Math.max(position, 0), centres.length - 1e-9);
}

export function scaleOf(report: Report, by: "y" | "score"): Scale {
  const [steps, valueOf] =
    by === "y" ? [RANK_STEPS, rankOf(report)] : [scoreSteps(report), (i: number) => report.tokens.score[i]!];
  return (token) => {
    const value = valueOf(token);
    return steps.filter((step) => value > step).length;
  };
}

/** Ranking against the null law gives every scheme the same look in unmarked text. */
function rankOf(report: Report): (token: number) => number {
  const { y, yKeyB } = report.tokens;
  const { mass } = report.nullLaw;
  const before = [0];
  for (const chance of mass) before.push(before.at(-1)! + chance);
  const rank = (pivot: number): number => {
    const position = binPosition(report, pivot);
    const bin = Math.floor(position);
    const below = before[bin]! + mass[bin]! * (position - bin);
    return report.system.scheme === "inverse" ? 1 - below : below;
  };
  // Either key may have marked the token, and the larger of two ranks is below r with chance r².
  return (i) => (yKeyB ? Math.max(rank(y[i]!), rank(yKeyB[i]!)) ** 2 : rank(y[i]!));
}

/** The other rules each have their own units, so their shades run from the text's mean score to its highest. */
function scoreSteps({ rule, tokens: { score, status } }: Report): number[] {
  if (rule === "auto") return LIKELIHOOD_STEPS;
  const scores = score.filter((_, i) => status[i] === TokenStatus.scored);
  const mean = scores.reduce((sum, value) => sum + value, 0) / scores.length;
  const highest = scores.reduce((most, value) => Math.max(most, value), -Infinity);
  return RANK_STEPS.map((_, step) => mean + ((highest - mean) * step) / DARKEST);
}
