// The batch as a whole, in words.
import type { Row } from "./batch.js";
import { counted, VERDICTS } from "./labels.js";

export function describeCounts(rows: Row[]): string {
  const counts = Object.entries(VERDICTS).flatMap(([verdict, words]) => {
    const count = rows.filter(({ result }) => result?.verdict === verdict).length;
    return count > 0 ? [`${words}: ${count.toLocaleString("en")}.`] : [];
  });
  return counts.join(" ");
}

/** The most false flags to expect on average: each text that could be judged has its own chance of one. */
export function expectedFalseFlags(rows: Row[]): { texts: number; flags: number } {
  const alphas = rows.flatMap(({ result }) =>
    result?.verdict === "found" || result?.verdict === "not-found" ? [result.alpha] : [],
  );
  return { texts: alphas.length, flags: Number((alphas.length * (alphas[0] ?? 0)).toPrecision(12)) };
}

export function describeFalseFlags(rows: Row[]): string {
  const { texts, flags } = expectedFalseFlags(rows);
  if (texts === 0) return "";
  const rounded = (number: number): string => number.toLocaleString("en", { maximumSignificantDigits: 2 });
  const often = flags < 0.5 ? `, or one in about ${rounded(1 / flags)} such batches` : "";
  return `False flags to expect by chance in a batch of ${counted(texts, "text")}: ${rounded(flags)}${often}.`;
}
