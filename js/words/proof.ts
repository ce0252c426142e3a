// What a sample says about a profile, in words. They are for operators, and so in English. `Backticks` mark code.
import type { Proof, Strength } from "../proof.js";
import { counted, formatCount, formatPValue } from "./format.js";

export interface Explanation {
  heading: string;
  sentence: string;
  /** The list that the sentence leads to, if it does. */
  points: string[];
}

const CAUSES = [
  "The request used temperature 0 or `top_k` 1, which leaves no mark. Use temperature 1.",
  "The request opted out of the watermark, or the server marks only the requests that ask for it.",
  "The model thought at length first, and the engine marks only a reply's start, as SGLang does.",
  "The tokenizer is not this model's own.",
  "The server runs with another key, or was not restarted with this one.",
  "The sample is too short, or too predictable, like code or a list. Use 300 words or more of a story.",
];

/** A sample tells no more than two digits. */
const roughly = (words: number): string => formatCount(Number(words.toPrecision(2)));

export function describeStrength({ words, fewestWords, mostWords }: Strength): string {
  return (
    `It takes about ${roughly(words)} words like these to find this mark half the time (likely ${roughly(fewestWords)} ` +
    `to ${roughly(mostWords)}). Factual or formulaic text takes more than a story.`
  );
}

export function explainProof({
  proved,
  verdict,
  log10P,
  scoredTokens,
  strength,
  tried,
  nearMiss,
}: Proof): Explanation {
  const tokens = counted(scoredTokens, "scored token");
  if (proved) {
    const sentence = `These settings and this tokenizer find the sample's mark: p-value ${formatPValue(log10P)}, on ${tokens}.`;
    return {
      heading: "Proved",
      sentence: strength ? `${sentence} ${describeStrength(strength)}` : sentence,
      points: [],
    };
  }
  if (nearMiss) {
    const sentence = `The sample matches ${verdict === "found" ? "far better " : ""}(p-value ${formatPValue(nearMiss.log10P)}) if:`;
    return { heading: "Not proved, but close", sentence, points: nearMiss.changes };
  }
  if (verdict === "too-short") {
    const sentence = `It has only ${tokens}. Use 300 words or more; several replies together will do.`;
    return { heading: "Not proved: the sample is too short", sentence, points: [] };
  }
  const sentence = `Neither these settings nor ${tried} close variants find a mark in the sample (${tokens}). The likely causes:`;
  return { heading: "Not proved", sentence, points: CAUSES };
}
