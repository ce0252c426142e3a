import type { Score } from "pivotmark";

/** What the Lab shows of one scheme. */
export interface Scheme {
  name: Score["scheme"];
  title: string;
  /** The scores beside `opt`, with their formulas. */
  plainScores: { rule: Score["rule"]; formula: string }[];
  /** The Δs of `opt` in the simulation. */
  simulatedDeltas: number[];
  /** From Δ = 2/3 on, the inverse scheme's large-vocabulary rate is infinite. */
  largestDelta: number;
  about: Record<"sampler" | "pivot" | "scores" | "efficiency", string>;
}

export const SCHEMES: Scheme[] = [
  {
    name: "gumbel",
    title: "Gumbel-max",
    plainScores: [
      { rule: "ars", formula: "−ln(1 − y)" },
      { rule: "log", formula: "ln y" },
    ],
    simulatedDeltas: [0.1, 0.001],
    largestDelta: 0.9,
    about: {
      sampler:
        "The model gives each word a probability P. The key and the last two words give each word a number " +
        "U between 0 and 1 that looks random, and the word with the highest bid, ln(U) / P, is picked.",
      pivot: "It is the picked word's U: near 1 more often than chance, unless the word was almost certain.",
      scores:
        "The detector turns each pivot y into a score and adds the scores up. Marked text has more pivots " +
        "near 1, so every score rises with y. The score opt is tuned to Δ, the least doubt that the model " +
        "is taken to have: no token's probability is above 1 − Δ.",
      efficiency:
        "The chance of missing a marked text of n tokens falls like exp(−n·R), so a higher rate R needs less " +
        "text. R is for the worst model whose probabilities never pass 1 − Δ. The score ars beats log below " +
        "Δ ≈ 0.18 and loses above it, while opt, tuned to each Δ, is never beaten.",
    },
  },
  {
    name: "inverse",
    title: "Inverse transform",
    plainScores: [{ rule: "neg", formula: "−y" }],
    simulatedDeltas: [0.1, 0.01],
    largestDelta: 0.6,
    about: {
      sampler:
        "The key and the last two words give each word a number η that sets its place in line, and one more " +
        "number U. The words share the stretch from 0 to 1 in that order, each as wide as its probability P. " +
        "The word that U lands on is picked.",
      pivot: "It is |U − η|: near 0 more often than chance, unless the word was almost certain.",
      scores:
        "The detector turns each pivot y into a score and adds the scores up. Marked text has more pivots " +
        "near 0, so every score falls with y. The score opt takes no token's probability to be above " +
        "1 − Δ and drops steeply there, onto a floor that stops one edited token from vetoing a whole text.",
      efficiency:
        "The chance of missing a marked text of n tokens falls like exp(−n·R), for models whose probabilities " +
        "never pass 1 − Δ. The paper's R is a large-vocabulary limit, in which the second likeliest token " +
        "has almost no probability. The worst case is the lower of that and the rate under P*, where a few " +
        "tokens hold all the probability, and there opt is not always the best.",
    },
  },
];
