import { type Tally, tallyOf } from "../../js/words/batch.js";
import type { Row } from "./batch.js";

/** The verdicts so far, and the α that they share: 0 until a text has been checked. */
export function summaryOf(rows: Row[]): { tally: Tally; alpha: number } {
  const results = rows.flatMap(({ result }) => result ?? []);
  const alpha = results.find((result) => "alpha" in result)?.alpha ?? 0;
  return { tally: tallyOf(results.map(({ verdict }) => verdict)), alpha };
}
